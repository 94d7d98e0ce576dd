// Keeps unsaved work where the next start can find it. Each running editor has a locked folder of
// its own, which it removes on a clean exit; an unlocked one was left by a crash.
#pragma once

#include <QLockFile>
#include <QTimer>
#include <filesystem>

#include "engine/graph/latest_worker.h"
#include "engine/graph/scene_file.h"

namespace spindrift {

struct Workspace;

/// What an editor that did not exit cleanly left behind.
struct Leftover {
  std::filesystem::path folder;
  std::filesystem::path scene;  ///< the file that was open; empty if it was untitled
  std::filesystem::path sceneFolder;
  std::vector<std::filesystem::path> copies;  ///< of unsaved work, newest first; perhaps none
  bool diedOpening = false;                   ///< before the scene's first picture

  /// The newest copy that can be read. Throws an Error if none can.
  LoadedScene load(const Registry& registry) const;
  void discard() const;
};

/// Newest first.
std::vector<Leftover> findLeftovers(const std::filesystem::path& userFolder);

class Autosave : public QObject {
 public:
  explicit Autosave(Workspace& workspace);
  ~Autosave() override;

  /// The scene has been shown, so it is not one that kills the editor on sight.
  void markOpened();

  /// Makes a copy without waiting for the timer. `done` is called once it is on the disk.
  void saveCopy(const std::function<void()>& done = {});

 private:
  void startAfresh();
  void markOpening();

  Workspace& workspace_;
  std::filesystem::path folder_;
  QLockFile lock_;
  QTimer timer_;
  int copies_ = 0;
  bool opening_ = false;
  LatestWorker worker_;
};

}  // namespace spindrift

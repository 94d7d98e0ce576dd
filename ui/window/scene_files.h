// New, open, save and recover, with every question that keeps work from being lost.
#pragma once

#include <QSettings>

#include "ui/state/autosave.h"

class QMenu;
class QWidget;

namespace spindrift {

class Banners;

/// "shot_v007.spin" gives "shot_v008.spin", and "shot.spin" "shot_v002.spin"; or the first number
/// after that which is free.
std::filesystem::path nextVersion(const std::filesystem::path& path);

class SceneFiles : public QObject {
 public:
  SceneFiles(Workspace& workspace, QSettings& settings, QWidget* window, Banners& banners);

  /// Opens the first scene, or a new one if the path is empty, and offers what a crash left.
  void start(const std::filesystem::path& scene);

  /// Asks first about unsaved work.
  void open(const std::filesystem::path& path);

  /// Whether the scene may be closed: it is saved, or the user lets it go.
  bool mayClose();

  void fillRecent(QMenu& menu);
  void fillExamples(QMenu& menu);

  Autosave& autosave() { return autosave_; }

 private:
  void startNew();
  bool load(const std::filesystem::path& path, bool paused);
  void adopt(LoadedScene loaded, const std::filesystem::path& path, bool paused, bool unsaved);
  void offerRecovery(std::vector<Leftover> leftovers);
  void recover(const Leftover& leftover);
  void forgetMendedProblems();
  bool save();
  bool saveAs();
  bool saveTo(const std::filesystem::path& path);
  bool needsName() const;
  void remember(const std::filesystem::path& path);

  Workspace& workspace_;
  QSettings& settings_;
  QWidget* window_;
  Banners& banners_;
  Autosave autosave_;
  Document asLoaded_;
};

}  // namespace spindrift

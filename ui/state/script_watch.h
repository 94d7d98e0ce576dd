// Notices when a script that the scene runs is saved, and has everything read it again.
#pragma once

#include <QTimer>
#include <filesystem>
#include <map>

namespace spindrift {

struct Workspace;

/// It looks, and does not wait to be told: editors save by renaming, and network disks never tell.
class ScriptWatch : public QObject {
 public:
  ScriptWatch(Workspace& workspace, QObject* owner);

 private:
  void look();

  Workspace& workspace_;
  QTimer timer_;
  std::map<std::filesystem::path, std::filesystem::file_time_type> seen_;
};

}  // namespace spindrift

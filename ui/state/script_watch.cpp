#include "ui/state/script_watch.h"

#include "engine/graph/scripted.h"
#include "ui/state/workspace.h"

namespace spindrift {

ScriptWatch::ScriptWatch(Workspace& workspace, QObject* owner)
    : QObject(owner), workspace_(workspace) {
  constexpr int kLookMilliseconds = 250;
  connect(&timer_, &QTimer::timeout, this, &ScriptWatch::look);
  // So that a save which comes just after a script is chosen has something to differ from.
  connect(&workspace.scene, &OpenScene::resultsChanged, this, &ScriptWatch::look);
  timer_.start(kLookMilliseconds);
}

void ScriptWatch::look() {
  OpenScene& scene = workspace_.scene;
  const auto before = std::exchange(seen_, {});
  bool saved = false;
  for (const auto& [name, node] : scene.document().nodes) {
    const NodeType* type = scene.registry().find(node->type);
    const auto path = type ? scriptOf(scene.document(), *type, *node) : std::nullopt;
    if (!path) continue;
    std::error_code missing;
    const auto time = seen_[*path] = std::filesystem::last_write_time(*path, missing);
    saved = saved || (before.contains(*path) && before.at(*path) != time);
  }
  if (!saved) return;
  Q_EMIT scene.changed();
  Q_EMIT scene.resultsChanged();
  workspace_.viewer.refresh();
}

}  // namespace spindrift

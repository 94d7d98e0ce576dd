#include "ui/state/workspace.h"

#include "engine/graph/evaluator.h"

namespace spindrift {

Workspace::Workspace(const Registry& registry, std::filesystem::path folder)
    : userFolder(std::move(folder)),
      evaluator(std::make_unique<Evaluator>(registry)),
      scene(registry),
      playhead(scene),
      viewer(*this),
      inspection(*this),
      gauge(*this) {}

Workspace::~Workspace() = default;

void post(QObject* receiver, std::function<void()> call) {
  QMetaObject::invokeMethod(receiver, std::move(call), Qt::QueuedConnection);
}

}  // namespace spindrift

#include "ui/state/workspace.h"

#include "engine/graph/evaluator.h"
#include "ui/state/review.h"
#include "ui/state/simulator.h"
#include "ui/state/views.h"

namespace spindrift {

Workspace::Workspace(const Registry& registry, std::filesystem::path folder)
    : userFolder(std::move(folder)),
      evaluator(std::make_unique<Evaluator>(registry)),
      scene(registry),
      playhead(scene),
      simulator(std::make_unique<Simulator>(*this)),
      viewer(*this),
      inspection(*this),
      gauge(*this),
      views(std::make_unique<Views>(*this)),
      review(std::make_unique<Review>(*this)) {}

Workspace::~Workspace() = default;

void post(QObject* receiver, std::function<void()> call) {
  QMetaObject::invokeMethod(receiver, std::move(call), Qt::QueuedConnection);
}

}  // namespace spindrift

#include "ui/window/cache_label.h"

#include "engine/graph/cache_status.h"
#include "engine/graph/evaluator.h"
#include "engine/pipeline/baking.h"
#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/simulator.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

constexpr int kDelayMilliseconds = 150;
constexpr int kWidestPixels = 520;

std::string subjectOf(const Document& document, const Registry& registry,
                      const std::string& current, const std::vector<std::string>& simulated) {
  const Node* node = document.find(current);
  const NodeType* type = node ? registry.find(node->type) : nullptr;
  if (type && !node->bypassed && (type->slow || type->fold)) return current;
  if (!simulated.empty()) return simulated.front();
  const std::vector<std::string> awaited = awaitedOnDisk(document, registry);
  return awaited.empty() ? "" : awaited.front();
}

}  // namespace

CacheLabel::CacheLabel(Workspace& workspace) : workspace_(workspace) {
  setObjectName("cache");
  setTextFormat(Qt::PlainText);
  setContentsMargins(8, 0, 8, 0);
  hide();
  timer_.setSingleShot(true);
  const auto askSoon = [this] {
    if (!timer_.isActive()) timer_.start(kDelayMilliseconds);
  };
  connect(&timer_, &QTimer::timeout, this, &CacheLabel::ask);
  connect(&workspace.scene, &OpenScene::resultsChanged, this, askSoon);
  connect(&workspace.scene, &OpenScene::selectionChanged, this, askSoon);
  connect(&workspace.playhead, &Playhead::frameChanged, this, askSoon);
  connect(&workspace.viewer, &Viewer::stagedChanged, this, askSoon);
  connect(&workspace.viewer, &Viewer::kept, this, askSoon);
  connect(workspace.simulator.get(), &Simulator::changed, this, askSoon);
}

void CacheLabel::ask() {
  const OpenScene& scene = workspace_.scene;
  ++serial_;
  if (!workspace_.evaluator->usesDisk() || workspace_.viewer.state() == Viewer::State::Paused) {
    return hide();
  }
  worker_.submit([this, document = scene.document(), current = scene.currentResult(),
                  frame = workspace_.playhead.frame(), simulated = workspace_.simulator->nodes(),
                  serial = serial_](const std::stop_token& stop) {
    Evaluator& evaluator = *workspace_.evaluator;
    std::string node;
    CacheStatus status;
    bool inMemory = false;
    try {
      node = subjectOf(document, evaluator.registry(), current, simulated);
      if (!node.empty()) {
        status = evaluator.cacheStatus({document, frame, {stop}}, node, {&frame, 1}).front();
        inMemory = evaluator.whereCached({document, frame, {stop}}, node) == Cached::InMemory;
      }
    } catch (const Error&) {
      node.clear();  // The viewer reports the error.
    }
    post(this, [this, node, status, inMemory, serial] {
      if (serial == serial_) present(node, status, inMemory);
    });
  });
}

void CacheLabel::present(const std::string& node, const CacheStatus& status, bool inMemory) {
  QStringList changes;
  for (const Change& change : status.changes) changes << toQt(change.text());
  const Simulator& simulator = *workspace_.simulator;
  const bool underWay = simulator.state() != Simulator::State::Idle &&
                        std::ranges::count(simulator.nodes(), node) > 0;
  QString line = toQt(node);
  if (status.state == CacheStatus::Current) {
    line += underWay ? " has this frame cached" : " is cached";
  } else if (status.state == CacheStatus::Stale) {
    line += " is stale: " + changes.join("; ");
  } else {
    line += inMemory ? " is in memory" : " is not cached";
  }
  setText(fontMetrics().elidedText(line, Qt::ElideRight, kWidestPixels));
  setToolTip(changes.isEmpty() ? "Whether the disk cache has this frame"
                               : "Since this frame was cached:\n" + changes.join('\n'));
  const QColor colour = status.state == CacheStatus::Current ? colours::kKey
                        : status.state == CacheStatus::Stale ? colours::kWarning
                                                             : colours::kDim;
  setStyleSheet("#cache { color: " + colour.name() + " }");
  setVisible(!node.empty());
}

}  // namespace spindrift

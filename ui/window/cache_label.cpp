#include "ui/window/cache_label.h"

#include "engine/graph/cache_status.h"
#include "engine/graph/evaluator.h"
#include "engine/pipeline/baking.h"
#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

constexpr int kDelayMilliseconds = 150;
constexpr int kWidestPixels = 520;

std::string subjectOf(const Document& document, const Registry& registry,
                      const std::string& current) {
  const Node* node = document.find(current);
  const NodeType* type = node ? registry.find(node->type) : nullptr;
  if (type && !node->bypassed && (type->slow || type->fold)) return current;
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
}

void CacheLabel::ask() {
  const OpenScene& scene = workspace_.scene;
  ++serial_;
  if (!workspace_.evaluator->usesDisk() || workspace_.viewer.state() == Viewer::State::Paused) {
    return hide();
  }
  worker_.submit([this, document = scene.document(), current = scene.currentResult(),
                  frame = workspace_.playhead.frame(),
                  serial = serial_](const std::stop_token& stop) {
    Evaluator& evaluator = *workspace_.evaluator;
    std::string node;
    CacheStatus status;
    try {
      node = subjectOf(document, evaluator.registry(), current);
      if (!node.empty()) {
        status = evaluator.cacheStatus({document, frame, {stop}}, node, {&frame, 1}).front();
      }
    } catch (const Error&) {
      node.clear();  // The viewer reports the error.
    }
    post(this, [this, node, status, serial] {
      if (serial == serial_) present(node, status);
    });
  });
}

void CacheLabel::present(const std::string& node, const CacheStatus& status) {
  QStringList changes;
  for (const Change& change : status.changes) changes << toQt(change.text());
  QString line = toQt(node) + (status.state == CacheStatus::Current ? " is cached"
                               : status.state == CacheStatus::Stale ? " is stale: "
                                                                    : " is not cached");
  line += changes.join("; ");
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

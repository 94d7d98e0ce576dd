#include "ui/state/gauge.h"

#include <QElapsedTimer>

#include "engine/graph/evaluator.h"
#include "engine/nodes/kinds.h"
#include "engine/ocean/ocean_frame.h"
#include "ui/state/shown_part.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

/// The picture gets the processor first.
constexpr int kRestMilliseconds = 300;
constexpr int kShowMilliseconds = 120;
/// The plot is not many more pixels wide than this.
constexpr double kMostSamples = 1000;
constexpr int kFirstStride = 16;

/// Whole frames over the range, every sixteenth first and then those between.
std::vector<double> coarseToFine(const Document& document) {
  const auto [first, last] = document.frames;
  const double step = std::max(1.0, std::ceil((last - first) / kMostSamples));
  std::vector<double> frames;
  for (int stride = kFirstStride; stride > 0; stride /= 2) {
    for (int i = 0; first + i * step <= last; i += stride) {
      if (stride == kFirstStride || i % (2 * stride) != 0) frames.push_back(first + i * step);
    }
  }
  return frames;
}

double heightAt(Evaluator& evaluator, const Request& request, const Vec2d& place) {
  const std::vector<std::string> oceans = shownOceans(request.document, evaluator.registry());
  if (oceans.empty()) throw Error("no ocean is shown");
  double highest = std::numeric_limits<double>::lowest();
  for (const std::string& node : oceans) {
    const OceanFrame sea(evaluator.evaluate<Ocean>(request, {node}), request.time(),
                         Progress({.stop = request.observer.stop}));
    highest = std::max<double>(highest, sea.top({place}).height);
  }
  return highest;
}

}  // namespace

Gauge::Gauge(Workspace& workspace) : workspace_(workspace) {
  restTimer_.setSingleShot(true);
  restTimer_.setInterval(kRestMilliseconds);
  connect(&restTimer_, &QTimer::timeout, this, &Gauge::measure);
  connect(&workspace.scene, &OpenScene::replaced, this, [this] { setPlace({}); });
  connect(&workspace.scene, &OpenScene::resultsChanged, this, &Gauge::invalidate);
  connect(&workspace.activity, &Activity::stopRequested, this, [this] {
    if (!place_ || (record_.complete && !stale_)) return;
    restTimer_.stop();
    worker_.cancel();
    ++serial_;
    record_.problem = "stopped; F5 starts again";
    Q_EMIT recordChanged();
  });
}

void Gauge::setPlace(const std::optional<Vec2d>& place) {
  if (place == place_) return;
  place_ = place;
  if (!place_) record_ = {};
  invalidate();
  Q_EMIT moved();
}

void Gauge::invalidate() {
  worker_.cancel();
  ++serial_;
  stale_ = true;
  place_ ? restTimer_.start() : restTimer_.stop();
  Q_EMIT recordChanged();
}

void Gauge::measure() {
  if (workspace_.scene.inGesture() || workspace_.viewer.state() == Viewer::State::Paused) {
    return restTimer_.start();
  }
  worker_.submit([this, document = workspace_.scene.document(), place = *place_,
                  serial = serial_](const std::stop_token& stop) {
    GaugeRecord record;
    const auto show = [&] {
      post(this, [this, serial, record] {
        if (serial != serial_) return;
        record_ = record;
        stale_ = false;
        Q_EMIT recordChanged();
      });
    };
    const auto problems = workspace_.activity.watch(stop, [&](const Observer& observer) {
      QElapsedTimer clock;
      clock.start();
      for (const double frame : coarseToFine(document)) {
        if (stop.stop_requested()) throw Cancelled();
        record.heights[frame] = heightAt(*workspace_.evaluator, {document, frame, observer}, place);
        if (!clock.hasExpired(kShowMilliseconds)) continue;
        show();
        clock.restart();
      }
      record.complete = true;
    });
    if (!record.complete) record.problem = problems.back().text();
    show();
  });
}

}  // namespace spindrift

#include "ui/timeline/time_bar.h"

#include <QMouseEvent>
#include <QPainter>

#include "ui/inspector/finding_words.h"
#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/review.h"
#include "ui/state/workspace.h"
#include "ui/timeline/ticks.h"

namespace spindrift {
namespace {

constexpr double kMargin = 18;
constexpr int kCacheHeight = 3, kStripHeight = 7, kStripReach = 6;

}  // namespace

std::set<double> keyedFrames(const Workspace& workspace) {
  std::set<double> frames;
  if (const Node* node = workspace.scene.document().find(workspace.scene.current())) {
    for (const auto& [name, param] : node->params) {
      for (const Keyframe& key : param.keys) frames.insert(key.frame);
    }
  }
  return frames;
}

TimeBar::TimeBar(Workspace& workspace) : workspace_(workspace) {
  setObjectName("time bar");
  setMinimumSize(200, 34);
  setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  setFocusPolicy(Qt::ClickFocus);
  setAttribute(Qt::WA_OpaquePaintEvent);
  setToolTip(
      "Drag to scrub. Diamonds are the current node's keys.\n"
      "The bar below is blue where frames are in memory,\ngreen where they are on disk, and amber "
      "where they are stale.\nMarks above it are frames with findings; a dark line is clean ones.");
  const auto repaint = [this] { update(); };
  connect(&workspace.playhead, &Playhead::frameChanged, this, repaint);
  connect(&workspace.scene, &OpenScene::resultsChanged, this, repaint);
  connect(&workspace.scene, &OpenScene::selectionChanged, this, repaint);
  connect(&workspace.inspection, &Inspection::cacheChanged, this, repaint);
  connect(workspace.review.get(), &Review::stripChanged, this, repaint);
}

double TimeBar::pixelOf(double frame) const {
  const auto [first, last] = workspace_.scene.document().frames;
  return std::lerp(kMargin, width() - kMargin, (frame - first) / std::max(last - first, 1.0));
}

void TimeBar::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.fillRect(rect(), colours::kWell);
  paintCache(painter);
  paintRuler(painter);
  paintFindings(painter);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(Qt::NoPen);
  painter.setBrush(colours::kKey);
  for (const double frame : keyedFrames(workspace_)) {
    painter.drawPolygon(QPolygonF({{0, -5}, {5, 0}, {0, 5}, {-5, 0}})
                            .translated(pixelOf(frame), height() - kCacheHeight - 7));
  }
  paintPlayhead(painter);
}

void TimeBar::paintRuler(QPainter& painter) const {
  const auto [first, last] = workspace_.scene.document().frames;
  const double framePixels = (width() - 2 * kMargin) / std::max(last - first, 1.0);
  const int base = height() - kCacheHeight - 1;
  forEachTick(first, last, roundStep(std::max(1.0, 6 / framePixels)), [&](double frame) {
    painter.fillRect(qRound(pixelOf(frame)), base - 4, 1, 4, colours::kRaised.lighter(115));
  });
  QFont small = font();
  small.setPixelSize(10);
  painter.setFont(small);
  painter.setPen(colours::kDim);
  forEachTick(first, last, roundStep(std::max(1.0, 64 / framePixels)), [&](double frame) {
    const int x = qRound(pixelOf(frame));
    painter.fillRect(x, base - 10, 1, 10, colours::kDim.darker(130));
    // Half of a number would show from under the playhead's.
    const QString text = numberText(frame);
    const double gap = std::abs(x - pixelOf(workspace_.playhead.frame()));
    if (gap < fontMetrics().horizontalAdvance(text) + 6) return;
    painter.drawText(QRect(x - 40, 2, 80, 15), Qt::AlignCenter, text);
  });
}

void TimeBar::paintCache(QPainter& painter) const {
  const std::vector<CacheState>& cache = workspace_.inspection.cache();
  const auto edge = [&, frames = workspace_.scene.document().frames](size_t i) {
    return qRound(pixelOf(frames[0] - 0.5 + (frames[1] - frames[0] + 1) * i / cache.size()));
  };
  for (size_t i = 0; i < cache.size(); ++i) {
    if (cache[i] == CacheState::Missing) continue;
    const QColor colour = cache[i] == CacheState::Memory ? colours::kAccent
                          : cache[i] == CacheState::Disk ? colours::kKey
                                                         : colours::kWarning;
    painter.fillRect(edge(i), height() - kCacheHeight, edge(i + 1) - edge(i), kCacheHeight,
                     colour.darker(140));
  }
}

void TimeBar::paintFindings(QPainter& painter) const {
  // The worst go last, where several frames share a pixel.
  for (const auto pass : std::initializer_list<std::optional<Severity>>{
           std::nullopt, Severity::Note, Severity::Warning, Severity::Error}) {
    for (const auto& [frame, worst] : workspace_.review->strip()) {
      if (worst != pass) continue;
      const int left = qRound(pixelOf(frame - 0.5)), tall = worst ? kStripHeight : 2;
      painter.fillRect(left, height() - kCacheHeight - 1 - tall,
                       std::max(qRound(pixelOf(frame + 0.5)) - left, 2), tall,
                       worst ? severityColour(*worst) : colours::kKey.darker(190));
    }
  }
}

std::optional<double> TimeBar::flaggedFrameAt(QPointF pixel) const {
  if (pixel.y() < height() - kCacheHeight - kStripHeight - 3) return std::nullopt;
  std::optional<double> nearest;
  double least = kStripReach;
  for (const auto& [frame, worst] : workspace_.review->strip()) {
    const double distance = std::abs(pixelOf(frame) - pixel.x());
    if (worst && distance < least) least = distance, nearest = frame;
  }
  return nearest;
}

void TimeBar::paintPlayhead(QPainter& painter) const {
  const double frame = workspace_.playhead.frame();
  const double x = std::clamp(pixelOf(frame), 1.0, width() - 1.0);
  const QString text = numberText(frame);
  painter.setFont(font());
  const double half = 0.5 * fontMetrics().horizontalAdvance(text) + 6;
  const QRectF tag(std::clamp(x, half, width() - half) - half, 1, 2 * half, 16);
  painter.fillRect(QRectF(x - 0.75, 4, 1.5, height()), colours::kSelected);
  painter.setBrush(colours::kSelected);
  painter.drawRoundedRect(tag, 3, 3);
  painter.setPen(colours::kWell);
  painter.drawText(tag, Qt::AlignCenter, text);
}

void TimeBar::mousePressEvent(QMouseEvent* event) {
  workspace_.playhead.stop();
  const auto flagged = flaggedFrameAt(event->position());
  flagged ? workspace_.playhead.setFrame(*flagged) : mouseMoveEvent(event);
}

void TimeBar::mouseMoveEvent(QMouseEvent* event) {
  const auto [first, last] = workspace_.scene.document().frames;
  const double t = (event->position().x() - kMargin) / (width() - 2 * kMargin);
  workspace_.playhead.setFrame(std::round(std::lerp(first, last, std::clamp(t, 0.0, 1.0))));
}

}  // namespace spindrift

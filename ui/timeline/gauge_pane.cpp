#include "ui/timeline/gauge_pane.h"

#include <fmt/core.h>

#include <QMouseEvent>
#include <QPainter>

#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/workspace.h"
#include "ui/timeline/ticks.h"

namespace spindrift {
namespace {

using namespace colours;

/// Flat water is plotted on this scale, in metres, so that rounding is not blown up into waves.
constexpr double kLeastReach = 0.01;

}  // namespace

GaugePane::GaugePane(Workspace& workspace) : workspace_(workspace) {
  setObjectName("gauge");
  setMinimumSize(200, 100);
  setFocusPolicy(Qt::ClickFocus);
  setAttribute(Qt::WA_OpaquePaintEvent);
  const auto repaint = [this] { update(); };
  connect(&workspace.gauge, &Gauge::recordChanged, this, repaint);
  connect(&workspace.playhead, &Playhead::frameChanged, this, repaint);
}

QRectF GaugePane::plot() const { return QRectF(rect()).adjusted(56, 26, -14, -20); }

double GaugePane::pixelOf(double frame) const {
  const auto [first, last] = workspace_.scene.document().frames;
  return plot().left() + plot().width() * (frame - first) / std::max(last - first, 1.0);
}

double GaugePane::rowOf(double height, double reach) const {
  return plot().center().y() - 0.5 * plot().height() * height / reach;
}

QString GaugePane::caption() const {
  const Gauge& gauge = workspace_.gauge;
  if (!gauge.place()) return "Press G over the viewport, then click the water.";
  const GaugeRecord& record = gauge.record();
  std::string text = fmt::format("At x {:.1f}, z {:.1f}", gauge.place()->x, gauge.place()->y);
  if (!record.problem.empty()) return toQt(text + ": " + record.problem);
  if (gauge.stale() || !record.complete) return toQt(text + "  ·  measuring…");
  if (const auto now = record.heights.find(workspace_.playhead.frame());
      now != record.heights.end()) {
    text += fmt::format("  ·  now {:+.2f} m", now->second);
  }
  const auto crest =
      std::ranges::max_element(record.heights, {}, [](auto at) { return at.second; });
  return toQt(text +
              fmt::format("  ·  highest {:+.2f} m at frame {}", crest->second, crest->first));
}

void GaugePane::paintAxes(QPainter& painter, double reach) const {
  const QRectF area = plot();
  const auto tick = [&](const QLineF& line, const QRectF& box, int alignment, const QString& text) {
    painter.setPen(kRaised);
    painter.drawLine(line);
    painter.setPen(kDim);
    painter.drawText(box, alignment, text);
  };
  forEachTick(-reach, reach, roundStep(2 * reach * 18 / area.height()), [&](double metres) {
    const double y = rowOf(metres, reach);
    tick({area.left(), y, area.right(), y}, {0, y - 8, area.left() - 6, 16},
         Qt::AlignRight | Qt::AlignVCenter, numberText(metres + 0.0) + " m");
  });
  const auto [first, last] = workspace_.scene.document().frames;
  const double step = roundStep(std::max((last - first) * 60 / area.width(), 1.0));
  forEachTick(first, last, step, [&](double frame) {
    const double x = pixelOf(frame);
    tick({x, area.top(), x, area.bottom()}, {x - 30, area.bottom() + 2, 60, 16}, Qt::AlignCenter,
         numberText(frame));
  });
}

void GaugePane::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.fillRect(rect(), kWell);
  const Gauge& gauge = workspace_.gauge;
  painter.setPen(gauge.record().problem.empty() ? kText : kWarning);
  painter.drawText(QRectF(plot().left(), 4, plot().width(), 18), Qt::AlignVCenter, caption());
  const std::map<double, double>& heights = gauge.record().heights;
  if (heights.empty()) return;

  double reach = kLeastReach;
  for (const auto& [frame, metres] : heights) reach = std::max(reach, 1.1 * std::abs(metres));
  paintAxes(painter, reach);
  QPolygonF line;
  for (const auto& [frame, metres] : heights) line << QPointF(pixelOf(frame), rowOf(metres, reach));
  QPolygonF water = line;
  water << QPointF(line.last().x(), plot().bottom()) << QPointF(line.first().x(), plot().bottom());
  const QColor colour = gauge.stale() ? kDim : kindColour("ocean");
  painter.setPen(Qt::NoPen);
  painter.setBrush(withAlpha(colour, 45));
  painter.drawPolygon(water);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(colour, 1.6));
  painter.drawPolyline(line);
  const double x = pixelOf(workspace_.playhead.frame());
  painter.setPen(QPen(kSelected, 1.5));
  painter.drawLine(QLineF(x, plot().top(), x, plot().bottom()));
}

void GaugePane::mousePressEvent(QMouseEvent* event) { mouseMoveEvent(event); }

void GaugePane::mouseMoveEvent(QMouseEvent* event) {
  if (!event->buttons().testFlag(Qt::LeftButton)) return;
  const auto [first, last] = workspace_.scene.document().frames;
  const double part = (event->position().x() - plot().left()) / plot().width();
  workspace_.playhead.stop();
  workspace_.playhead.setFrame(std::clamp(std::round(std::lerp(first, last, part)), first, last));
}

}  // namespace spindrift

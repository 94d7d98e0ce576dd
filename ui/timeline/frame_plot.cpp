#include "ui/timeline/frame_plot.h"

#include <QMouseEvent>
#include <QPainter>

#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/workspace.h"
#include "ui/timeline/ticks.h"

namespace spindrift {

using namespace colours;

FramePlot::FramePlot(Workspace& workspace) : workspace_(workspace) {
  setMinimumSize(200, 100);
  setFocusPolicy(Qt::ClickFocus);
  setAttribute(Qt::WA_OpaquePaintEvent);
  connect(&workspace.playhead, &Playhead::frameChanged, this, [this] { update(); });
}

void FramePlot::setSeries(Series series) {
  series_ = std::move(series);
  update();
}

QRectF FramePlot::plot() const { return QRectF(rect()).adjusted(64, 26, -14, -20); }

double FramePlot::pixelOf(double frame) const {
  const auto [first, last] = workspace_.scene.document().frames;
  return plot().left() + plot().width() * (frame - first) / std::max(last - first, 1.0);
}

double FramePlot::rowOf(double value) const {
  return plot().bottom() - plot().height() * (value - series_.low) / (series_.high - series_.low);
}

void FramePlot::paintAxes(QPainter& painter) const {
  const QRectF area = plot();
  const auto tick = [&](const QLineF& line, const QRectF& box, int alignment, const QString& text) {
    painter.setPen(kRaised);
    painter.drawLine(line);
    painter.setPen(kDim);
    painter.drawText(box, alignment, text);
  };
  const double low = series_.low, high = series_.high;
  forEachTick(low, high, roundStep((high - low) * 18 / std::max(area.height(), 1.0)),
              [&](double value) {
                const double y = rowOf(value);
                tick({area.left(), y, area.right(), y}, {0, y - 8, area.left() - 6, 16},
                     Qt::AlignRight | Qt::AlignVCenter, numberText(value + 0.0) + series_.unit);
              });
  const auto [first, last] = workspace_.scene.document().frames;
  const double step = roundStep(std::max((last - first) * 60 / area.width(), 1.0));
  forEachTick(first, last, step, [&](double frame) {
    const double x = pixelOf(frame);
    tick({x, area.top(), x, area.bottom()}, {x - 30, area.bottom() + 2, 60, 16}, Qt::AlignCenter,
         numberText(frame));
  });
}

void FramePlot::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.fillRect(rect(), kWell);
  painter.setPen(series_.warns ? kWarning : kText);
  painter.drawText(QRectF(plot().left(), 4, plot().width(), 18), Qt::AlignVCenter, series_.caption);
  if (series_.values.empty()) return;

  paintAxes(painter);
  QPolygonF line;
  for (const auto& [frame, value] : series_.values) line << QPointF(pixelOf(frame), rowOf(value));
  QPolygonF water = line;
  water << QPointF(line.last().x(), plot().bottom()) << QPointF(line.first().x(), plot().bottom());
  painter.setPen(Qt::NoPen);
  painter.setBrush(withAlpha(series_.colour, 45));
  painter.drawPolygon(water);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(series_.colour, 1.6));
  painter.drawPolyline(line);
  const double x = pixelOf(workspace_.playhead.frame());
  painter.setPen(QPen(kSelected, 1.5));
  painter.drawLine(QLineF(x, plot().top(), x, plot().bottom()));
}

void FramePlot::mousePressEvent(QMouseEvent* event) { mouseMoveEvent(event); }

void FramePlot::mouseMoveEvent(QMouseEvent* event) {
  if (!event->buttons().testFlag(Qt::LeftButton)) return;
  const auto [first, last] = workspace_.scene.document().frames;
  const double part = (event->position().x() - plot().left()) / plot().width();
  workspace_.playhead.stop();
  workspace_.playhead.setFrame(std::clamp(std::round(std::lerp(first, last, part)), first, last));
}

}  // namespace spindrift

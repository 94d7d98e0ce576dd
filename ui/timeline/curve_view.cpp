#include "ui/timeline/curve_view.h"

#include <QPainter>

#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/workspace.h"
#include "ui/timeline/ticks.h"

namespace spindrift {
namespace {

void paintAxes(QPainter& painter, const CurveView& view) {
  const QRectF &window = view.window, &plot = view.plot;
  painter.setPen(colours::kDim);
  const double frameStep = roundStep(std::max(1.0, 60 * window.width() / plot.width()));
  forEachTick(window.left(), window.right(), frameStep, [&](double frame) {
    const double x = std::round(view.toPixel({frame, 0}).x());
    painter.fillRect(QRectF(x, plot.top(), 1, plot.height()), colours::kGrid);
    painter.drawText(QRectF(x - 40, plot.bottom(), 80, 18), Qt::AlignCenter, numberText(frame));
  });
  const double valueStep = roundStep(32 * window.height() / plot.height());
  forEachTick(window.top(), window.bottom(), valueStep, [&](double value) {
    const double y = std::round(view.toPixel({0, value}).y());
    painter.fillRect(QRectF(plot.left(), y, plot.width(), 1),
                     value == 0 ? colours::kRaised : colours::kGrid);
    painter.drawText(QRectF(0, y - 8, plot.left() - 5, 16), Qt::AlignRight | Qt::AlignVCenter,
                     numberText(value));
  });
}

QPolygonF curveOf(const CurveChannel& channel, const CurveView& view) {
  QPolygonF curve;
  for (int x = qRound(view.plot.left()); x <= view.plot.right(); ++x) {
    const double frame = view.toPoint({1.0 * x, 0}).x();
    curve << view.toPixel({frame, componentsOf(channel.setting.at(frame))[channel.component]});
  }
  return curve;
}

}  // namespace

std::vector<CurveChannel> keyedChannels(Workspace& workspace) {
  std::vector<CurveChannel> channels;
  const NodeType* type = currentType(workspace);
  if (!type) return channels;
  for (const ParamSpec& spec : type->params) {
    const ParamRef param(workspace, workspace.scene.current(), spec);
    const Param setting = param.setting();
    const size_t count = setting.keys.empty() ? 0 : setting.keys.front().value.size();
    for (size_t i = 0; i < count; ++i) {
      const QString part = count == 3 ? QString(QChar("xyz"[i])) : QString::number(i + 1);
      // Steps of the golden angle keep neighbours apart, however many there are.
      const QColor own = QColor::fromHsv((170 + 137 * channels.size()) % 360, 130, 235);
      channels.push_back({param, setting, i, labelOf(spec.name) + (count > 1 ? " " + part : ""),
                          count == 3 ? colours::kAxes[i] : own});
    }
  }
  return channels;
}

QPointF CurveView::toPixel(QPointF point) const {
  return {plot.left() + (point.x() - window.left()) / window.width() * plot.width(),
          plot.bottom() - (point.y() - window.top()) / window.height() * plot.height()};
}

QPointF CurveView::toPoint(QPointF pixel) const {
  return {window.left() + (pixel.x() - plot.left()) / plot.width() * window.width(),
          window.top() + (plot.bottom() - pixel.y()) / plot.height() * window.height()};
}

std::vector<std::pair<KeyId, QPointF>> CurveView::keys() const {
  std::vector<std::pair<KeyId, QPointF>> all;
  for (size_t i = 0; i < channels.size(); ++i) {
    for (const Keyframe& key : channels[i].setting.keys) {
      all.emplace_back(KeyId{i, key.frame}, toPixel({key.frame, key.value[channels[i].component]}));
    }
  }
  return all;
}

void CurveView::fit(const std::array<double, 2>& frames) {
  double first = frames[0], last = frames[1];
  std::vector<double> values;
  for (const CurveChannel& channel : channels) {
    for (const Keyframe& key : channel.setting.keys) {
      first = std::min(first, key.frame);
      last = std::max(last, key.frame);
      values.push_back(key.value[channel.component]);
    }
  }
  if (values.empty()) values = {0, 1};
  const auto [low, high] = std::ranges::minmax(values);
  const double across = 0.04 * (last - first) + 1;
  const double up = high > low ? 0.2 * (high - low) : std::max(1.0, 0.5 * std::abs(low));
  window = QRectF(QPointF(first - across, low - up), QPointF(last + across, high + up));
}

void CurveView::paint(QPainter& painter, double playhead) const {
  if (channels.empty()) {
    painter.setPen(colours::kDim);
    painter.drawText(plot, Qt::AlignCenter | Qt::TextWordWrap,
                     "The current node has no keys.\nAlt-click a parameter, or press its diamond.");
    return;
  }
  paintAxes(painter, *this);
  painter.setClipRect(plot);
  painter.fillRect(QRectF(toPixel({playhead, 0}).x(), plot.top(), 1, plot.height()),
                   withAlpha(colours::kSelected, 170));
  painter.setRenderHint(QPainter::Antialiasing);
  QPointF legend = plot.topLeft() + QPointF(8, 0);
  for (const CurveChannel& channel : channels) {
    painter.setPen(QPen(channel.colour, 1.6));
    painter.drawPolyline(curveOf(channel, *this));
    painter.drawText(legend += QPointF(0, 15), channel.label);
  }
  for (const auto& [id, pixel] : keys()) {
    painter.setPen(QPen(colours::kWell, 1.5));
    painter.setBrush(selected.contains(id) ? colours::kSelected : channels[id.channel].colour);
    painter.drawPolygon(QPolygonF({{0, -6}, {6, 0}, {0, 6}, {-6, 0}}).translated(pixel));
    if (selected.size() != 1 || !selected.contains(id)) continue;
    painter.setPen(colours::kText);
    painter.drawText(pixel + QPointF(pixel.x() > plot.right() - 90 ? -80 : 10, -9),
                     numberText(id.frame) + ":  " + QString::number(toPoint(pixel).y(), 'g', 5));
  }
  if (!marquee) return;
  painter.setPen(colours::kSelected);
  painter.setBrush(withAlpha(colours::kSelected, 20));
  painter.drawRect(*marquee);
}

}  // namespace spindrift

#include "ui/parameters/slider.h"

#include <QMouseEvent>
#include <QPainter>
#include <cmath>

#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/open_scene.h"

namespace spindrift {
namespace {

constexpr double kMargin = 7;

}  // namespace

std::optional<Range> sliderRange(const ParamSpec& spec) {
  constexpr double kWidestRange = 1e7;
  const Range range = spec.soft.value_or(spec.hard);
  const double width = range.max - range.min;
  return width > 0 && width <= kWidestRange ? std::optional(range) : std::nullopt;
}

Slider::Slider(OpenScene& scene, ParamRef param)
    : scene_(scene),
      param_(std::move(param)),
      range_(*sliderRange(param_.spec())),
      logarithmic_(param_.spec().logarithmic && range_.min > 0) {
  setObjectName("slider");
  setMinimumSize(50, 20);
  setFocusPolicy(Qt::ClickFocus);
}

void Slider::presentNumber(double number) {
  if (std::exchange(number_, number) != number) update();
}

double Slider::pixelOf(double number) const {
  number = std::clamp(number, range_.min, range_.max);
  const double t = logarithmic_ ? std::log(number / range_.min) / std::log(range_.max / range_.min)
                                : (number - range_.min) / (range_.max - range_.min);
  return std::lerp(kMargin, width() - kMargin, t);
}

double Slider::numberAt(double pixel) const {
  const double t = std::clamp((pixel - kMargin) / (width() - 2 * kMargin), 0.0, 1.0);
  const double number = logarithmic_ ? range_.min * std::pow(range_.max / range_.min, t)
                                     : std::lerp(range_.min, range_.max, t);
  // To a round number no coarser than a pixel.
  const double span = logarithmic_ ? number : range_.max - range_.min;
  const double grain = std::pow(10, std::floor(std::log10(span / 200)));
  return numberText(std::round(number / grain) * grain).toDouble();
}

void Slider::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.setRenderHint(QPainter::Antialiasing);
  const double y = 0.5 * height();
  const bool dimmed = parentWidget()->property("dimmed").toBool();
  painter.setPen(QPen(colours::kWell, 4, Qt::SolidLine, Qt::RoundCap));
  painter.drawLine(QPointF(kMargin, y), QPointF(width() - kMargin, y));
  painter.setPen(QPen(dimmed ? colours::kRaised : colours::kAccent.darker(135), 4, Qt::SolidLine,
                      Qt::RoundCap));
  painter.drawLine(QPointF(pixelOf(0), y), QPointF(pixelOf(number_), y));
  painter.setPen(Qt::NoPen);
  painter.setBrush(dimmed ? colours::kDim.darker(140) : colours::kText);
  painter.drawEllipse(QPointF(pixelOf(number_), y), 5, 5);
}

void Slider::mousePressEvent(QMouseEvent* event) {
  if (event->button() != Qt::LeftButton) return event->ignore();
  if (event->modifiers().testFlag(Qt::AltModifier)) return param_.addKey();
  scene_.beginGesture();
  mouseMoveEvent(event);
}

void Slider::mouseMoveEvent(QMouseEvent* event) {
  if (scene_.inGesture()) param_.setValue(param_.allowed(numberAt(event->position().x())));
}

void Slider::mouseReleaseEvent(QMouseEvent*) { scene_.endGesture(); }

}  // namespace spindrift

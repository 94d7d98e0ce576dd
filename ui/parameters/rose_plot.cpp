#include "ui/parameters/rose_plot.h"

#include <QPainter>

#include "engine/nodes/kinds.h"
#include "engine/ocean/wave_rose.h"
#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/priority.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

constexpr int kSide = 124, kPictureSide = 2 * kSide;
/// The longest period lies this far out, so that a swell's direction can still be read.
constexpr double kHub = 0.15;
/// A swell has all its energy in one bin, and would otherwise outshine any sea beside it.
constexpr double kContrast = 0.3;

double radiusOf(const WaveRose& rose, double period) {
  return std::lerp(
      kHub, 1.0,
      std::log(rose.longestPeriod / period) / std::log(rose.longestPeriod / rose.shortestPeriod));
}

/// Smoothed over the bins nearby, so that a single wave is a dot that can be seen.
double varianceNear(const WaveRose& rose, double row, double column) {
  constexpr double kRows = 2.5, kColumns = 1.6;
  const auto weight = [](double apart) { return std::pow(std::max(1 - apart * apart, 0.0), 2); };
  double sum = 0;
  for (int j = std::max<int>(std::ceil(row - kRows), 0);
       j < std::min<double>(row + kRows, WaveRose::kPeriods); ++j) {
    for (int i = std::ceil(column - kColumns); i < column + kColumns; ++i) {
      const int around = (i + 2 * WaveRose::kDirections) % WaveRose::kDirections;
      sum += weight((j - row) / kRows) * weight((i - column) / kColumns) *
             rose.variance[j * WaveRose::kDirections + around];
    }
  }
  return sum;
}

QImage pictureOf(const WaveRose& rose) {
  std::vector<double> density(static_cast<size_t>(kPictureSide) * kPictureSide);
  for (size_t i = 0; i < density.size(); ++i) {
    const auto [y, x] = std::div(static_cast<int>(i), kPictureSide);
    const Vec2d at = Vec2d(x + 0.5, y + 0.5) * (2.0 / kPictureSide) - Vec2d(1, 1);
    if (at.length() > 1) continue;
    density[i] = varianceNear(rose, (at.length() - kHub) / (1 - kHub) * WaveRose::kPeriods - 0.5,
                              std::atan2(at.y, at.x) / kTwoPi * WaveRose::kDirections);
  }
  const double most = std::max(std::ranges::max(density), 1e-30);
  QImage picture(kPictureSide, kPictureSide, QImage::Format_ARGB32);
  for (size_t i = 0; i < density.size(); ++i) {
    const double t = std::pow(density[i] / most, kContrast);
    picture.setPixel(i % kPictureSide, i / kPictureSide,
                     qRgba(40 + 215 * t * t, 150 + 100 * t, 240, 255 * std::min(1.8 * t, 1.0)));
  }
  return picture;
}

}  // namespace

RosePlot::RosePlot(Workspace& workspace) : workspace_(workspace) {
  setObjectName("rose");
  setFixedSize(kSide, kSide);
  setToolTip(
      "Where the waves' energy travels to, seen from above.\n"
      "Long waves lie near the middle, and short ones at the rim.");
  connect(&workspace.inspection, &Inspection::inspectedChanged, this, &RosePlot::follow);
  follow();
}

void RosePlot::follow() {
  const std::vector<Value>& outputs = workspace_.inspection.inspected().outputs;
  const auto ocean = !outputs.empty() && outputs[0].is<Ocean>() ? outputs[0].as<Ocean>() : nullptr;
  if (std::exchange(ocean_, ocean) == ocean) return;
  if (!ocean) {
    picture_ = {};
    return update();
  }
  worker_.submit([this, ocean](const std::stop_token&) {
    giveWayToWindow();
    const WaveRose rose = waveRose(*ocean);
    post(this, [this, ocean, rose, picture = pictureOf(rose)] {
      if (!ocean_) return;
      picture_ = picture;
      rings_.clear();
      for (const double period : {10, 3, 1}) rings_.emplace_back(period, radiusOf(rose, period));
      update();
    });
  });
}

void RosePlot::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter.setRenderHints(QPainter::Antialiasing | QPainter::SmoothPixmapTransform);
  const QRectF disc = QRectF(rect()).adjusted(1, 1, -1, -1);
  const QPointF middle = disc.center();
  painter.setPen(colours::kRaised);
  painter.setBrush(colours::kWell);
  painter.drawEllipse(disc);
  painter.drawLine(QLineF(disc.left(), middle.y(), disc.right(), middle.y()));
  painter.drawLine(QLineF(middle.x(), disc.top(), middle.x(), disc.bottom()));
  painter.drawImage(disc, picture_);

  QFont small = font();
  small.setPixelSize(9);
  painter.setFont(small);
  painter.setBrush(Qt::NoBrush);
  for (const auto& [period, part] : rings_) {
    const double radius = part * disc.width() / 2;
    painter.setPen(withAlpha(colours::kDim, 70));
    painter.drawEllipse(middle, radius, radius);
    painter.setPen(colours::kDim);
    painter.drawText(middle + QPointF(2, 3 - radius), numberText(period) + " s");
  }
  painter.setPen(colours::kAxes[0]);
  painter.drawText(QPointF(disc.right() - 8, middle.y() - 3), "x");
  painter.setPen(colours::kAxes[2]);
  painter.drawText(QPointF(middle.x() + 3, disc.bottom() - 3), "z");
}

}  // namespace spindrift

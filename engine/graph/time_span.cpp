#include "engine/graph/time_span.h"

#include <algorithm>
#include <utility>

namespace spindrift {

Curve::Curve(Param param, double fps, double now, double from, double to)
    : param_(std::move(param)), fps_(fps), now_(now), from_(from), to_(to) {}

ParamValue Curve::valueAt(double time) const {
  constexpr double kRounding = 1e-6;
  ensure(!varies() || (time >= from_ - kRounding && time <= to_ + kRounding),
         "a curve is read within its declared span");
  return param_.at(time * fps_);
}

Vec3d VectorCurve::at(double time) const {
  const auto components = std::get<std::vector<double>>(curve.valueAt(time));
  return {components[0], components[1], components[2]};
}

double Curve::integrate(const std::function<double(double)>& f) const {
  return integrate({this}, 0, now_, [&](double time) { return f(at(time)); });
}

double Curve::integrate(std::initializer_list<const Curve*> curves, double from, double to,
                        const std::function<double(double time)>& f) {
  std::vector<double> knots{from, to};
  for (const Curve* curve : curves) {
    for (const Keyframe& key : curve->param_.keys) {
      knots.push_back(std::clamp(key.frame / curve->fps_, std::min(from, to), std::max(from, to)));
    }
  }
  std::ranges::sort(knots);

  // Between keys the curve is smooth, so two-point Gauss quadrature on a few pieces is ample.
  constexpr int kPieces = 32;
  constexpr double kGaussPoint = 0.21132486540518713;
  double sum = 0;
  for (size_t i = 1; i < knots.size(); ++i) {
    const double step = (knots[i] - knots[i - 1]) / kPieces;
    for (int piece = 0; piece < kPieces && step > 0; ++piece) {
      const double start = knots[i - 1] + piece * step;
      sum += step / 2 * (f(start + kGaussPoint * step) + f(start + (1 - kGaussPoint) * step));
    }
  }
  return to < from ? -sum : sum;
}

}  // namespace spindrift

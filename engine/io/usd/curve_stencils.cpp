#include "engine/io/usd/curve_stencils.h"

#include <fmt/core.h>

#include "engine/core/error.h"

namespace spindrift {
namespace {

using enum usd::Interpolation;

constexpr int kEdgesPerSpan = 8;

std::array<double, 4> cubicWeights(std::string_view basis, double t) {
  const double s = 1 - t;
  if (basis == "bspline") {
    return {s * s * s / 6, 2.0 / 3 - t * t * (1 - t / 2), 2.0 / 3 - s * s * (1 - s / 2),
            t * t * t / 6};
  }
  if (basis == "catmullRom") {
    return {-t * s * s / 2, 1 + t * t * (1.5 * t - 2.5), 1 + s * s * (1.5 * s - 2.5),
            -s * t * t / 2};
  }
  return {s * s * s, 3 * s * s * t, 3 * s * t * t, t * t * t};
}

/// Of the `order` control points that end with number `span`, by Cox and de Boor's recurrence.
std::vector<double> splineWeights(std::span<const double> knots, int order, int span, double u) {
  std::vector<double> weights(order, 0);
  weights[0] = 1;
  for (int degree = 1; degree < order; ++degree) {
    double carried = 0;
    for (int i = 0; i < degree; ++i) {
      const double low = knots[span + 1 + i - degree], high = knots[span + 1 + i];
      const double share = weights[i] / (high - low);
      weights[i] = carried + (high - u) * share;
      carried = (u - low) * share;
    }
    weights[degree] = carried;
  }
  return weights;
}

/// Takes a prim's curves in order, and keeps count of where each one's values start.
class CurveWalker {
 public:
  explicit CurveWalker(const usd::Shape& shape) : shape_(shape) {}

  ShapeLayout layout;

  void add(int count) {
    if (count < 0 || 3 * (vertex_ + count) > shape_.points.size()) {
      throw Error("its curveVertexCounts ask for more points than it has");
    }
    if (count > 0) shape_.basis == "nurbs" ? addNurbs(count) : addBasisCurve(count);
    vertex_ += count, ++curve_;
  }

 private:
  void addBasisCurve(int count) {
    const bool closed = shape_.wrap == "periodic", linear = shape_.basis == "linear";
    const int step = shape_.basis == "bezier" ? 3 : 1;
    const bool pinned = shape_.wrap == "pinned" && !linear && step == 1;
    int spans = closed ? count / step : count - 1;
    if (!closed && !pinned && !linear) spans = count < 4 ? 0 : (count - 4) / step + 1;
    if (spans < 1 && !linear) {
      throw Error(
          fmt::format("curve {} has {} points, which is too few for a cubic; if it is "
                      "linear, the file must say so",
                      curve_, count));
    }
    const int varyings = closed ? spans : spans + 1, edges = linear ? 1 : kEdgesPerSpan;
    for (int i = 0; i <= spans * edges; ++i) {
      const int span = std::max(std::min(i / edges, spans - 1), 0);
      const double t = static_cast<double>(i) / edges - span;
      if (linear) addControl(i, count, closed, 1);
      for (int k = 0; k < 4 && !linear; ++k) {
        addControl(span * step + k - (pinned ? 1 : 0), count, closed,
                   cubicWeights(shape_.basis, t)[k]);
      }
      endPoint(span, (span + 1) % varyings, t);
    }
    varying_ += varyings;
  }

  /// Beyond each end of a pinned curve is a phantom point, its neighbour's mirror image.
  void addControl(int index, int count, bool closed, double weight) {
    Stencil& stencil = layout.of(Vertex);
    if (closed || (index >= 0 && index < count))
      return stencil.add(vertex_ + index % count, weight);
    stencil.add(vertex_ + (index < 0 ? 0 : count - 1), 2 * weight);
    stencil.add(vertex_ + (index < 0 ? 1 : count - 2), -weight);
  }

  void addNurbs(int count) {
    const int order = curve_ < shape_.orders.size() ? shape_.orders[curve_] : 0;
    if (order < 2 || order > count || knot_ + count + order > shape_.knots.size()) {
      throw Error(fmt::format("the order and knots of curve {} do not fit its points", curve_));
    }
    const auto knots = std::span(shape_.knots).subspan(knot_, count + order);
    if (!std::ranges::is_sorted(knots)) throw Error("its knots are out of order");
    const int edges = order == 2 ? 1 : kEdgesPerSpan;
    bool begun = false;
    for (int span = order - 1; span < count; ++span) {
      if (!(knots[span] < knots[span + 1])) continue;
      for (int i = begun ? 1 : 0; i <= edges; ++i) {
        const double t = static_cast<double>(i) / edges;
        size_t control = vertex_ + span + 1 - order;
        for (const double weight :
             splineWeights(knots, order, span, std::lerp(knots[span], knots[span + 1], t))) {
          layout.of(Vertex).add(control++, weight);
        }
        endPoint(span + 1 - order, span + 2 - order, t);
      }
      begun = true;
    }
    knot_ += knots.size(), varying_ += count - order + 2;
  }

  void endPoint(int from, int to, double t) {
    layout.of(Vertex).end();
    layout.of(Uniform).copy(curve_);
    layout.of(Varying).add(varying_ + from, 1 - t);
    layout.of(Varying).add(varying_ + to, t);
    layout.of(Varying).end();
  }

  const usd::Shape& shape_;
  size_t curve_ = 0, vertex_ = 0, varying_ = 0, knot_ = 0;
};

}  // namespace

ShapeLayout curveLayout(const usd::Shape& shape) {
  CurveWalker walker(shape);
  for (size_t i = 0; i < shape.counts.size() && !shape.points.empty(); ++i) {
    walker.add(shape.counts[i]);
  }
  return std::move(walker.layout);
}

}  // namespace spindrift

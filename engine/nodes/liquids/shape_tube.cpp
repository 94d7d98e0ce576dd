#include <fmt/core.h>

#include "engine/geometry/tube.h"
#include "engine/nodes/surfaces/surface_params.h"

namespace spindrift {
namespace {

constexpr int kMostPoints = 8;

/// A parameter is a member, so each point is a base of its own.
template <int I>
struct Point {
  // By default they climb in a gentle S.
  VectorCurve position{0.6 * I, 0.5 * I + (I % 2 == 1 ? 0.3 : 0), 0};
};

template <int... I>
struct Points : Point<I>... {
  std::array<const VectorCurve*, sizeof...(I)> all() const { return {&(Point<I>::position)...}; }
};

struct Params : Points<0, 1, 2, 3, 4, 5, 6, 7> {
  int count = 4;
  Curve radius{0.25}, tip{1}, start{0}, end{1};
  double flow = 0;

  Tube after(double seconds) const {
    const auto read = [&](const Curve& curve) { return curve.at(curve.now() + seconds); };
    Tube tube{{}, read(radius), read(tip), read(start), read(end)};
    for (const VectorCurve* point : all()) {
      if (std::ssize(tube.points) < count) {
        tube.points.push_back(point->at(point->curve.now() + seconds));
      }
    }
    return tube;
  }
};

Outputs makeTube(const Params& p, const Context&) {
  TubeMeshes meshes = meshTube(p.after(0), p.after(kJustAhead.after), kJustAhead.after, p.flow);
  return {makeValue(std::move(meshes.skin)), makeValue(std::move(meshes.axis))};
}

template <int I = 0>
void declarePoints(Declare<Params>& node) {
  ParamOptions options{.help = I == 0 ? "The root." : "A point that the curve passes through.",
                       .unit = "m",
                       .soft = Range{-10, 10},
                       .hard = {-1e7, 1e7},
                       .handle = Handle::Position,
                       .span = kJustAhead};
  if (I >= 2) options.when = {{"points", {}}};
  for (int count = I + 1; count <= kMostPoints && I >= 2; ++count) {
    options.when.front().values.push_back(std::to_string(count));
  }
  node.param(fmt::format("point_{}", I + 1), &Point<I>::position, std::move(options));
  if constexpr (I + 1 < kMostPoints) declarePoints<I + 1>(node);
}

}  // namespace

NodeType shapeTubeNode() {
  Declare<Params> node("shape.tube",
                       "A tube along a smooth curve, whose points are dragged and keyed in the "
                       "viewport. It is a target for a liquid.guide, and keys give it velocities.");
  node.param("radius", &Params::radius,
             {.help = "At the root. Guided water needs three voxels or more.",
              .unit = "m",
              .soft = Range{0.02, 5},
              .hard = {1e-4, 1e6},
              .logarithmic = true,
              .handle = Handle::Radius,
              .span = kJustAhead})
      .param("tip", &Params::tip,
             {.help = "The radius at the tip, as a share of the root's.",
              .soft = Range{0.1, 2},
              .hard = {0.01, 100},
              .span = kJustAhead})
      .param("start", &Params::start,
             {.help = "How far along the curve the root is.", .hard = {0, 1}, .span = kJustAhead})
      .param("end", &Params::end,
             {.help = "How far along it the tip is. Key it to send the tube out along the curve.",
              .hard = {0, 1},
              .span = kJustAhead})
      .param("flow", &Params::flow,
             {.help = "A speed from root to tip that is added to its velocities, so that guided "
                      "water streams through it.",
              .unit = "m/s",
              .soft = Range{-10, 10},
              .hard = {-1e3, 1e3}})
      .group("Curve")
      .param("points", &Params::count,
             {.help = "How many of the points are used.", .hard = {2, kMostPoints}});
  declarePoints(node);
  return node.output<Mesh>("mesh").output<Mesh>("curve").compute(makeTube);
}

}  // namespace spindrift

#include "engine/graph/fold.h"
#include "engine/nodes/liquids/liquid_kinds.h"
#include "engine/nodes/strands/strand_params.h"
#include "engine/nodes/strands/wind_params.h"
#include "engine/vegetation/liquid_flow.h"
#include "engine/vegetation/orbital_flow.h"

namespace spindrift {

template <>
inline constexpr std::string_view kKindOf<StrandState> = "strand-state";

namespace {

struct Params : StrandParams {
  std::shared_ptr<const Strands> curves;
  std::vector<std::shared_ptr<const Mesh>> colliders;
  std::shared_ptr<const Mesh> ground;
  std::shared_ptr<const Wind> wind;
  std::shared_ptr<const Ocean> ocean;
  std::shared_ptr<const Liquid> liquid;
  Vec3d current{0, 0, 0};
  double gravity = kGravity, preRoll = 2;
  bool sagFree = true;
};

/// Curves that arrive posed rest in that pose.
std::shared_ptr<const Skeleton> restOf(const Strands& strands, const StrandState& state) {
  if (strands.rest->size() != state.points.size()) {
    throw Error("its curves have gained or lost points since the first frame");
  }
  if (strands.offsets.empty()) return strands.rest;
  const auto posed = std::make_shared<Skeleton>(*strands.rest);
  for (size_t i = 0; i < posed->size(); ++i) posed->positions[i] = strands.position(i);
  return posed;
}

using FlowAt = decltype(StrandScene::flow);

FlowAt waterOf(const Params& p, const Skeleton& rest, double time, const Progress& progress) {
  std::vector<Flow> flows;
  if (p.ocean && rest.size() > 0) {
    const double highest =
        std::ranges::max_element(rest.positions, {}, [](const Vec3d& at) { return at.y; })->y;
    flows.push_back(orbitalFlow(*p.ocean, time, 0, highest, progress));
  }
  if (p.liquid) flows.push_back(liquidFlow(p.liquid));
  return [flows, steady = Vec3f(p.current)](size_t, std::span<const Vec3d> points,
                                            std::span<Vec3f> velocities) {
    std::vector<Flow::Stem> stems;
    for (const Vec3d& point : points) stems.push_back({point, point});
    std::vector<Flow::Along> along(points.size(), {Vec3f(0), Vec3f(0), Vec3f(0)});
    for (const Flow& flow : flows) flow.add(stems, along);
    for (size_t i = 0; i < points.size(); ++i) velocities[i] = along[i][0] + steady;
  };
}

FlowAt airOf(const Params& p, double time) {
  return [field = WindField(p.wind ? blowingAt(*p.wind, time) : Wind{.speed = 0}),
          steady = Vec3f(p.current)](size_t, std::span<const Vec3d> points,
                                     std::span<Vec3f> velocities) {
    field.sample(points, velocities);
    for (Vec3f& velocity : velocities) velocity += steady;
  };
}

StrandState start(const Interval<Params>& interval, const Context& context) {
  const Params p = interval.at(interval.from);
  if (p.medium == Params::Medium::Air && (p.ocean || p.liquid)) {
    context.progress().warn("its medium is air, so the water that is wired to it moves nothing");
  }
  return atRest(*p.curves->rest);
}

StrandState step(StrandState state, const Interval<Params>& interval, const Context& context) {
  const Params before = interval.at(interval.from), p = interval.at(interval.to);
  const auto from = restOf(*before.curves, state), to = restOf(*p.curves, state);
  StrandSettings settings = p.settings();
  settings.gravity = p.gravity;
  settings.sagFree = p.sagFree;
  const Obstacle colliders = sweepOf(before.colliders, p.colliders);
  const Obstacle ground = sweepOf({before.ground}, {p.ground}, true);
  const bool inAir = p.medium == Params::Medium::Air;
  advance(
      state, settings,
      {*from, *to, inAir ? airOf(p, interval.to) : waterOf(p, *to, interval.to, context.progress()),
       p.colliders.empty() ? nullptr : &colliders, p.ground ? &ground : nullptr},
      interval.to - interval.from, context.progress());
  return state;
}

Outputs output(const StrandState& state, const Interval<Params>& interval, const Context& context) {
  const Params p = interval.at(interval.to);
  const std::shared_ptr<const Strands>& given = p.curves;
  Strands pose =
      poseOf(interval.to > interval.from ? step(state, interval, context) : state, given->rest);
  pose.skin = given->skin;
  if (p.wind && p.medium == Params::Medium::Air)
    pose.flutter = Flutter::inWind(p.wind->speed, interval.to);
  for (size_t i = 0; i < given->offsets.size(); ++i) {
    pose.offsets[i] += given->offsets[i];
    pose.rotations[i] = pose.rotations[i] * given->rotations[i];
  }
  return {makeValue(std::move(pose))};
}

InputOptions optional(std::string help) { return {.help = std::move(help), .optional = true}; }

}  // namespace

NodeType strandsSimulateNode() {
  Declare<Params> node(
      "strands.simulate",
      "Simulates hierarchical curves in wind or water, against animated meshes and "
      "the ground. Roots follow the curves as they are wired in.");
  node.input("curves", &Params::curves,
             {.help = "A tree, a skeleton, or plants from strands.from_plants."})
      .input("colliders", &Params::colliders,
             optional("Meshes that push the curves aside, however fast or thin."))
      .input("ground", &Params::ground, optional("A mesh that they cannot sink into."))
      .input("wind", &Params::wind,
             {.help = "In air. By default the scene's first.", .optional = true, .shared = true})
      .input("ocean", &Params::ocean, optional("In water, the flow under its waves."))
      .input("liquid", &Params::liquid,
             optional("In water, this simulation's flow within its box."));
  declareContact(node);
  node.param("current", &Params::current,
             {.help = "A steady flow, beside the others.",
              .unit = "m/s",
              .soft = Range{-2, 2},
              .hard = {-100, 100}})
      .param("gravity", &Params::gravity,
             {.help = "Downward.", .unit = "m/s²", .soft = Range{0, 20}, .hard = {0, 1000}})
      .param(
          "sag_free", &Params::sagFree,
          {.help =
               "The curves are the plant as it hangs, so it stays put until something moves it."});
  declareMaterial(node);
  return node.param("pre_roll", &Params::preRoll, preRollOptions())
      .output<Strands>("curves")
      .fold(Fold{start, step, output}, {.preRoll = "pre_roll"});
}

}  // namespace spindrift

#include "engine/liquid/whitewater/whitewater.h"

#include "engine/graph/fold.h"
#include "engine/nodes/liquids/liquid_kinds.h"

namespace spindrift {

template <>
inline constexpr std::string_view kKindOf<Whitewater> = "whitewater state";

namespace {

struct Params : WhitewaterSettings {
  std::shared_ptr<const Liquid> liquid;
  std::shared_ptr<const Ocean> ocean;
  std::vector<std::shared_ptr<const Mesh>> colliders;
  double size = 1;
  double preRoll = 0;

  WhitewaterScene at(double time) const { return {time, *liquid, ocean, colliders}; }
};

Whitewater start(const Interval<Params>& interval, const Context&) {
  return {.origin = interval.at(interval.from).liquid->box.center()};
}

Whitewater step(Whitewater whitewater, const Interval<Params>& interval, const Context& context) {
  if (interval.to <= interval.from) return whitewater;
  const Params from = interval.at(interval.from), to = interval.at(interval.to);
  advance(whitewater, from.at(interval.from), to.at(interval.to), from, context.progress());
  return whitewater;
}

Outputs output(const Whitewater& state, const Interval<Params>& interval, const Context& context) {
  return {
      makeValue(whitewaterMesh(step(state, interval, context),
                               interval.at(interval.to).at(interval.to), interval.current().size))};
}

ParamOptions factor(std::string help) {
  return {.help = std::move(help), .soft = Range{0, 4}, .hard = {0, 100}};
}

}  // namespace

NodeType liquidWhitewaterNode() {
  return Declare<Params>("liquid.whitewater",
                         "Spray, foam and bubbles, wherever a simulation traps air or its crests "
                         "break. Changing it never simulates the liquid again.")
      .input("liquid", &Params::liquid, {.help = "A liquid.tank or a liquid.region."})
      .input(
          "ocean", &Params::ocean,
          {.help = "The sea that a region is blended into, on which its foam drifts away. Without "
                   "one, that is flat.",
           .optional = true})
      .input("colliders", &Params::colliders, {.help = "Meshes that stop spray.", .optional = true})
      .param("amount", &Params::amount, factor("Scales how many particles are born."))
      .param(
          "least_speed", &Params::leastSpeed,
          {.help = "Water that moves slower than this through the rest makes none. Lower it for a "
                   "gentle scene, and raise it for a violent one.",
           .unit = "m/s",
           .soft = Range{0.1, 3},
           .hard = {0.01, 100}})
      .param("trapped_air", &Params::trappedAir,
             factor("Scales what is born where water meets or shears."))
      .param("crests", &Params::crests,
             factor("Scales what is born at sharp crests that move outward."))
      .group("Particles")
      .param("life", &Params::life,
             {.help = "How long foam lasts, on average.",
              .unit = "s",
              .soft = Range{0.2, 10},
              .hard = {0.01, 600}})
      .param("rise_speed", &Params::riseSpeed,
             {.help = "How fast bubbles rise through the water.",
              .unit = "m/s",
              .soft = Range{0, 1},
              .hard = {0, 10}})
      .param("size", &Params::size,
             {.help = "Scales their radii, which are about a tenth of a voxel.",
              .soft = Range{0.2, 3},
              .hard = {0.01, 100},
              .use = FoldUse::InOutput})
      .param("seed", &Params::seed,
             {.help = "Another gives other particles.", .soft = Range{0, 100}, .hard = {0, 1e9}})
      .param(
          "pre_roll", &Params::preRoll,
          {.help =
               "How long it has been running by the first frame. Keep it within the liquid's own.",
           .unit = "s",
           .soft = Range{0, 10},
           .hard = {0, 60},
           .use = FoldUse::AtStart})
      .output<Mesh>("particles")
      .fold(Fold{start, step, output}, {.preRoll = "pre_roll"});
}

}  // namespace spindrift

#include "engine/graph/fold.h"
#include "engine/nodes/liquids/liquid_kinds.h"
#include "engine/nodes/liquids/tension_params.h"
#include "engine/splash/local_simulation.h"

namespace spindrift {

template <>
inline constexpr std::string_view kKindOf<SplashState> = "splash state";

namespace {

struct Params : SplashSettings {
  std::shared_ptr<const Mesh> particles, follow;
  std::shared_ptr<const Surface> water;
  std::vector<std::shared_ptr<const Mesh>> colliders;
  std::vector<std::shared_ptr<const LiquidForce>> forces;
  Vec3d center{0, 0, 0}, size{6, 6, 6};
  double voxelSize = 0.02;
  double preRoll = 0;
};

SplashState start(const Interval<Params>& interval, const Context&) {
  const Params p = interval.initial();
  return startSplash(liquid::makeDomain(p.center, p.size, p.voxelSize, false), interval.from);
}

SplashState advanced(const SplashState& state, const Interval<Params>& interval, bool wholeFrame,
                     const Context& context) {
  const auto scene = [&](double time) {
    const Params p = interval.at(time);
    return SplashMoment{p, p.particles, p.water, p.follow, p.colliders, p.forces};
  };
  return advanceSplash(state, scene, interval.to, wholeFrame, context.progress());
}

SplashState step(SplashState state, const Interval<Params>& interval, const Context& context) {
  return advanced(std::exchange(state, {}), interval, true, context);
}

Outputs output(const SplashState& state, const Interval<Params>& interval, const Context& context) {
  SplashParticles shown =
      particlesOf(interval.to > interval.from ? advanced(state, interval, false, context) : state);
  return {makeValue(std::move(shown.all)), makeValue(std::move(shown.spray))};
}

}  // namespace

NodeType liquidSplashNode() {
  Declare<Params> node("liquid.splash",
                       "Simulates the water that particles bring, in a box that travels with a "
                       "character. What falls back into the sea, or leaves the box, is lost.");
  node.input("particles", &Params::particles,
             {.help = "A splash.emit, whose points pour their `flow`. Any other points are born on "
                      "every frame, as drops of their `radius`."})
      .input("water", &Params::water, {.help = "The sea that it falls into.", .optional = true})
      .input("follow", &Params::follow,
             {.help = "The character, the middle of whose bounds is tracked.", .optional = true})
      .input("colliders", &Params::colliders, {.help = "Meshes that it strikes.", .optional = true})
      .input("forces", &Params::forces, {.help = "Fields that push it.", .optional = true})
      .param("center", &Params::center,
             {.help = "The middle of the box, or how far that is from the character's.",
              .unit = "m",
              .soft = Range{-5, 5},
              .hard = {-1e7, 1e7},
              .use = FoldUse::AtStart})
      .param("size", &Params::size,
             {.help = "Its whole width, height and depth. Empty space costs nothing.",
              .unit = "m",
              .soft = Range{1, 30},
              .hard = {1e-3, 1e6},
              .use = FoldUse::AtStart})
      .param("voxel_size", &Params::voxelSize,
             {.help = "The size of a cell, which holds eight particles.",
              .unit = "m",
              .soft = Range{0.005, 0.2},
              .hard = {1e-3, 1e3},
              .logarithmic = true,
              .use = FoldUse::AtStart})
      .param("pre_roll", &Params::preRoll,
             {.help = "How long it has been running by the first frame.",
              .unit = "s",
              .soft = Range{0, 2},
              .hard = {0, 10},
              .use = FoldUse::AtStart})
      .group("Travel")
      .param("inertia", &Params::inertia,
             {.help = "At 1 the water flies as it would in the world. At 0 it goes along with "
                      "every start, stop and turn of the character.",
              .hard = {0, 1}})
      .param("headwind", &Params::headwind,
             {.help = "Blows the water back, by this times the character's velocity, for a sense "
                      "of speed.",
              .unit = "1/s",
              .soft = Range{0, 3},
              .hard = {0, 100}})
      .group("Solver")
      .param("gravity", &Params::gravity,
             {.help = "Less of it makes a splash look larger.",
              .unit = "m/s²",
              .soft = Range{-20, 20},
              .hard = {-100, 100}})
      .param("splash", &Params::splash,
             {.help = "How long particles keep motion that is finer than a cell. Less of it holds "
                      "sheets together.",
              .unit = "s",
              .soft = Range{0, 1},
              .hard = {0, 100}});
  declareTension(node);
  return node.output<Mesh>("particles")
      .output<Mesh>("spray")
      .fold(Fold{start, step, output}, {.preRoll = "pre_roll"});
}

}  // namespace spindrift

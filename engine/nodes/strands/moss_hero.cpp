// Nodes that simulate procedural plants where they stand: moss.hero and moss.guides.
#include "engine/graph/fold.h"
#include "engine/nodes/strands/strand_params.h"
#include "engine/nodes/strands/wind_params.h"
#include "engine/vegetation/hero/guides.h"

namespace spindrift {

template <>
inline constexpr std::string_view kKindOf<HeroState> = "hero-state";

namespace {

struct HeroParams : StrandParams {
  HeroParams() {
    medium = Medium::Water, modulus = 100, thickness = 0.1, damping = 0.3, drag = 1.5,
    friction = 0.1;
  }

  std::shared_ptr<const Plants> plants;
  std::vector<std::shared_ptr<const Mesh>> colliders;
  double pull = 0.4, blend = 1, preRoll = 0.5;
  bool ground = true;
};

struct GuideParams : HeroParams {
  enum class Trail { None, Recovers, Stays };

  GuideParams() {
    medium = Medium::Air, modulus = 8000, density = 700, thickness = 0.3, damping = 1,
    friction = 0.3, pull = 0;
  }

  std::shared_ptr<const Wind> wind;
  double spacing = 0.1, yield = 6, recovery = 6;
  Trail trail = Trail::Recovers;
};

template <class Params>
constexpr bool kGuides = std::is_same_v<Params, GuideParams>;

template <class Params>
HeroState start(const Interval<Params>& interval, const Context&) {
  spinesOf(*interval.at(interval.from).plants, {});  // It refuses what cannot bend.
  return {};
}

template <class Params>
HeroState step(HeroState state, const Interval<Params>& interval, const Context& context) {
  const Params before = interval.at(interval.from), p = interval.at(interval.to);
  StrandSettings settings = p.settings();
  settings.pull = p.pull;
  const Obstacle colliders = sweepOf(before.colliders, p.colliders);
  HeroScene scene{*before.plants, *p.plants, colliders};
  std::optional<Wind> wind;
  if constexpr (kGuides<Params>) {
    scene.candidates = guideCount(*p.plants, p.spacing);
    if (p.wind) scene.wind = &wind.emplace(blowingAt(*p.wind, interval.to));
    if (p.trail != Params::Trail::None) settings.yield = radians(p.yield);
    if (p.trail == Params::Trail::Recovers) settings.recovery = p.recovery;
  }
  std::optional<Obstacle> ground;
  if (p.ground && !p.colliders.empty()) {
    ground =
        sweepOf({before.plants->scatter->ground.now()}, {p.plants->scatter->ground.now()}, true);
    scene.ground = &*ground;
  }
  return advance(std::move(state), settings, scene, interval.to - interval.from,
                 context.progress());
}

template <class Params>
Outputs output(const HeroState& state, const Interval<Params>& interval, const Context& context) {
  const Params p = interval.at(interval.to);
  // A sliver of a frame, as for velocities, is not worth a step.
  const double seconds = interval.to - interval.from;
  constexpr double kSliver = 0.005;
  const bool coasts = seconds < kSliver;
  PlantOffsets offsets =
      offsetsOf(coasts ? state : step(state, interval, context), p.plants->anatomy,
                coasts ? seconds : 0, interval.current().blend);
  if constexpr (kGuides<Params>) {
    return {makeValue(conformed(*p.plants, std::move(offsets), p.spacing, context.progress()))};
  } else {
    if (p.colliders.empty())
      context.progress().warn("nothing pushes the plants: wire a character to its colliders");
    return {makeValue(withOffsets(*p.plants, std::move(offsets)))};
  }
}

template <class Params>
Declare<Params> heroNode(std::string name, std::string help) {
  Declare<Params> node(std::move(name), std::move(help));
  node.input("plants", &Params::plants, {.help = "With their procedural motion."})
      .input("colliders", &Params::colliders,
             {.help = "Characters and other animated meshes.", .optional = true})
      .param("blend", &Params::blend,
             {.help = "0 is the procedural motion, and 1 the simulation. Changing it simulates "
                      "nothing again.",
              .hard = {0, 1},
              .use = FoldUse::InOutput})
      .param("pull", &Params::pull,
             {.help =
                  "How quickly springs draw a plant back to its procedural motion. Collisions win.",
              .unit = "Hz",
              .soft = Range{0, 3},
              .hard = {0, 30}});
  return node;
}

template <class Params>
NodeType finished(Declare<Params>& node) {
  declareContact(node);
  node.param("ground", &Params::ground,
             {.help = "Keeps them from being pushed into their ground."});
  declareMaterial(node);
  return node.param("pre_roll", &Params::preRoll, preRollOptions())
      .template output<Plants>("plants")
      .fold(Fold{start<Params>, step<Params>, output<Params>}, {.preRoll = "pre_roll"});
}

}  // namespace

NodeType mossHeroNode() {
  auto node =
      heroNode<HeroParams>("moss.hero",
                           "Lets characters push through procedural plants. Only those that "
                           "one comes near are simulated, and they keep their own motion.");
  return finished(node);
}

NodeType mossGuidesNode() {
  auto node =
      heroNode<GuideParams>("moss.guides",
                            "Simulates a few of many plants, and conforms the rest to them. "
                            "What walks through leaves a trail.");
  const Condition yields{"trail", {"recovers", "stays"}};
  node.input("wind", &GuideParams::wind,
             {.help = "If one is wired, every guide is simulated in it.", .optional = true})
      .param("spacing", &GuideParams::spacing,
             {.help = "Between guides. Keep it under the width of a foot.",
              .unit = "m",
              .soft = Range{0.03, 1},
              .hard = {0.005, 100},
              .logarithmic = true})
      .group("Trail")
      .choice("trail", &GuideParams::trail, {"none", "recovers", "stays"},
              {.help = "What becomes of plants that have been pressed down."})
      .param("yield", &GuideParams::yield,
             {.help = "A joint that is bent by more than this stays bent.",
              .unit = "°",
              .soft = Range{1, 30},
              .hard = {0.1, 180},
              .when = {yields}})
      .param("recovery", &GuideParams::recovery,
             {.help = "The time in which they rise two thirds of the way.",
              .unit = "s",
              .soft = Range{0.5, 30},
              .hard = {0.01, 1e4},
              .when = {{"trail", {"recovers"}}}});
  return finished(node);
}

}  // namespace spindrift

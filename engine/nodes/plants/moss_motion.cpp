// Nodes that move plants: moss.seawind, moss.keepalive, and the moss.current that they share.
#include "engine/core/random.h"
#include "engine/nodes/liquids/liquid_kinds.h"
#include "engine/nodes/node_list.h"
#include "engine/nodes/plants/script_params.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/nodes/strands/wind_params.h"
#include "engine/strands/simulator.h"
#include "engine/vegetation/liquid_flow.h"
#include "engine/vegetation/orbital_flow.h"

namespace spindrift {
namespace {

/// Seconds by which the tip of a limp plant trails its root in real water.
constexpr double kLimpDelay = 1.5;
/// The noise repeats after this much phase; see shaders/plants/motion_library.glsl.
constexpr double kNoisePeriod = 256;

struct Params {
  std::shared_ptr<const Plants> plants;
  std::shared_ptr<const Ocean> ocean;
  std::shared_ptr<const Liquid> liquid;
  std::vector<SharedGroundMask> damping;
  std::shared_ptr<const Current> current;
  std::filesystem::path motion = "seawind";
  double amplitude = 0.35, stiffness = 0.3, flutter = 0.15, swell = 1, strain = 4;
  bool arrows = false, trails = false;
  ScriptValues own;
};

/// m/s. In such a wind, the noise has the amplitude that is set.
constexpr double kUsualWind = 5;

struct KeepAliveParams : Params {
  std::shared_ptr<const Wind> wind;

  KeepAliveParams() { motion = "keepalive", amplitude = 0.2, stiffness = 0.85, flutter = 0.6; }
};

std::vector<Uniform> uniformsOf(const Params& p, double time) {
  const Current current = p.current ? *p.current : Current{.phase = Current::kUsualSpeed * time};
  const auto number = [](const char* name, double value) {
    return Uniform{name, UniformType::Float, {value}};
  };
  const double angle = radians(current.direction);
  return {
      number("amplitude", p.amplitude),
      number("stiffness", p.stiffness),
      number("flutter", p.flutter),
      number("swell", p.swell),
      number("mossStrain", p.strain / 100),
      number("time", time),
      number("phase", std::remainder(current.phase, kNoisePeriod)),
      number("frequency", current.frequency),
      number("drift", current.drift),
      {"heading", UniformType::Float, {std::cos(angle), 0, std::sin(angle)}},
      {"mossCurrentSeed", UniformType::Int, {static_cast<double>(randomBits(current.seed) >> 41)}}};
}

/// The wind pushes as water would with the same pressure, and the noise runs with it.
Flow blow(Params& p, const Wind& wind) {
  Current current = p.current ? *p.current : Current();
  current.direction = wind.direction;
  current.phase = Current::kUsualSpeed * wind.travel / kUsualWind;
  p.current = std::make_shared<const Current>(current);
  p.amplitude *= 2 * wind.speed / (wind.speed + kUsualWind);
  return {
      [field = WindField(wind)](std::span<const Flow::Stem> stems, std::span<Flow::Along> flows) {
        const auto scale = static_cast<float>(std::sqrt(kAirDensity / kSeaDensity));
        for (size_t i = 0; i < stems.size(); ++i) {
          const Vec3f velocity = scale * field.at(stems[i].tip);
          for (Vec3f& along : flows[i]) along += velocity;
        }
      }};
}

template <class Own>
Outputs move(const Own& given, const Context& context) {
  Own p = given;  // NOLINT(performance-unnecessary-copy-initialization): only a wind changes it.
  const char* type = std::is_same_v<Own, Params> ? "moss.seawind" : "moss.keepalive";
  Pass pass =
      passOf(scriptFor(context, p.motion, ScriptKind::Motion, builtInNodes().at(type)), p.own);
  if constexpr (!std::is_same_v<Own, Params>) {
    if (given.wind) pass.flows.push_back(blow(p, blowingAt(*given.wind, context.time())));
  }
  std::ranges::move(uniformsOf(p, context.time()), std::back_inserter(pass.uniforms));
  pass.masks = p.damping;
  if (p.ocean && p.swell > 0) {
    const Box3d ground = p.plants->scatter->boundsOf({});
    if (ground.min.y > 0.5)
      context.progress().warn("the ground is all above the water, so the ocean moves nothing");
    pass.flows.push_back(orbitalFlow(*p.ocean, context.time(), kLimpDelay * (1 - p.stiffness),
                                     ground.max.y + p.plants->reach(), context.progress()));
  }
  if (p.liquid && p.swell > 0) pass.flows.push_back(liquidFlow(p.liquid));
  Plants plants = withPass(*p.plants, std::move(pass));
  plants.arrows = p.arrows;
  plants.trails = p.trails;
  if (p.ocean) plants.ocean = p.ocean;
  return {makeValue(std::move(plants))};
}

Preset preset(const char* name, const char* label, double amplitude, double stiffness,
              double flutter) {
  return {name, label, {{"amplitude", amplitude}, {"stiffness", stiffness}, {"flutter", flutter}}};
}

template <class Own>
NodeType motionNode(std::string name, std::string help, std::vector<Preset> presets) {
  Declare<Own> node(std::move(name), std::move(help));
  node.input("plants", &Own::plants, {.help = "What to move."})
      .input(
          "damping", &Own::damping,
          optionalInput(
              "Each stills the plants where it is 1: a painting, or a moss.distance from walls."))
      .input("ocean", &Own::ocean,
             optionalInput("They sway with the flow under its waves as well."))
      .input("liquid", &Own::liquid,
             optionalInput("Within its box, they take their flow from this simulation."))
      .input("current", &Own::current,
             {.help = "The speed and size of the noise. By default the scene's first moss.current.",
              .optional = true,
              .shared = true});
  if constexpr (!std::is_same_v<Own, Params>) {
    node.input("wind", &Own::wind,
               {.help = "The plants bow to its gusts, and tremble more as it rises. By default the "
                        "scene's first, if there is one.",
                .optional = true,
                .shared = true});
  }
  return node
      .param("amplitude", &Own::amplitude,
             {.help = "The tip's offset over the plant's length, in the strongest surges.",
              .soft = Range{0, 1},
              .hard = {0, 10}})
      .param("stiffness", &Own::stiffness,
             {.help = "At 1, root and tip are pushed alike. Below that the tip is pushed later, "
                      "and ripples run up the plant.",
              .hard = {0, 1}})
      .param(
          "flutter", &Own::flutter,
          {.help = "How much each blade moves on its own.", .soft = Range{0, 1}, .hard = {0, 10}})
      .param("swell", &Own::swell,
             {.help = "The tip's offset over the plant's length for each m/s of real water. It "
                      "adds to the noise.",
              .unit = "s/m",
              .soft = Range{0, 3},
              .hard = {0, 100}})
      .param(
          "strain", &Own::strain,
          {.help = "The most that bending may stretch a mesh. A thick one needs more to bend far.",
           .unit = "%",
           .soft = Range{1, 30},
           .hard = {0, 100}})
      .param("motion", &Own::motion,
             scriptOptions("seawind, keepalive, or the path of a motion.", "motion"))
      .group("Guides")
      .param("arrows", &Own::arrows, {.help = "Draws arrows of the current over the plants."})
      .param("trails", &Own::trails,
             {.help = "Draws where some tips have been in the last two seconds."})
      .script("motion", &Own::own, declaredIn)
      .presets(std::move(presets))
      .usesTime()
      .template output<Plants>("plants")
      .compute(move<Own>);
}

struct CurrentParams : Current {
  Curve speed{kUsualSpeed};
};

/// Speed × time would race while the speed changes.
Outputs currentAt(const CurrentParams& p, const Context& context) {
  Current current = p;
  current.phase = p.speed.varies() ? p.speed.integrate([](double speed) { return speed; })
                                   : p.speed.current() * context.time();
  return {makeValue(current)};
}

}  // namespace

NodeType mossSeaWindNode() {
  return motionNode<Params>(
      "moss.seawind",
      "Moves plants in the slow, flowing curves of a current. Neighbours are pushed alike, roots "
      "stay put, and every length is kept. The motion's own parameters follow these.",
      {preset("still-lagoon", "Still lagoon", 0.12, 0.45, 0.1),
       preset("flowing", "Flowing S-curves", 0.55, 0.05, 0.05),
       preset("surge", "Strong surge", 0.9, 0.35, 0.3),
       preset("stiff", "Stiff stems", 0.15, 0.9, 0.1)});
}

NodeType mossKeepAliveNode() {
  return motionNode<KeepAliveParams>(
      "moss.keepalive", "Moves grass in air: stiffer, quicker and more ragged than SeaWind.",
      {preset("calm", "Calm day", 0.06, 0.9, 0.8), preset("breeze", "Breeze", 0.2, 0.85, 0.6),
       preset("gale", "Gale", 0.8, 0.6, 0.7)});
}

NodeType mossCurrentNode() {
  return Declare<CurrentParams>(
             "moss.current",
             "The current that all the plants of a shot share. It needs no wire: "
             "every motion takes the scene's first, unless it is wired to another.")
      .param("speed", &CurrentParams::speed,
             {.help = "How often it changes its heading. It can be keyed without a jump.",
              .unit = "/s",
              .soft = Range{0, 2},
              .hard = {0, 100},
              .span = kHistory})
      .param("frequency", &CurrentParams::frequency,
             {.help = "Plants that are nearer than about half of 1 over this move together.",
              .unit = "/m",
              .soft = Range{0.02, 3},
              .hard = {0, 100},
              .logarithmic = true})
      .param("direction", &CurrentParams::direction,
             {.help = "Where its surges travel to: 0 is +X, and 90 is +Z.",
              .unit = "°",
              .soft = Range{-180, 180},
              .hard = {-1e6, 1e6}})
      .param("drift", &CurrentParams::drift,
             {.help = "A steady push that way, beside the ebb and flow.", .hard = {0, 1}})
      .param("seed", &CurrentParams::seed,
             {.help = "Chooses other surges.", .soft = Range{0, 100}, .hard = {0, 9e15}})
      .usesTime()
      .output<Current>("current")
      .compute(currentAt);
}

}  // namespace spindrift

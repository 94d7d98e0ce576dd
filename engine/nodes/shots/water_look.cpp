#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/render/look.h"

namespace spindrift {
namespace {

constexpr double kColourDepth = 5;  ///< metres of water that `color` is seen through
constexpr double kClearSea = 30;    ///< the clarity of a Look's own scattering

struct Params : Look {
  Vec3d color{0.183, 0.741, 0.861};
  double clarity = kClearSea;
  std::filesystem::path environmentPath;
};

Outputs compute(const Params& p, const Context&) {
  Look look = static_cast<const Look&>(p);
  for (int i = 0; i < 3; ++i) {
    look.absorption[i] = static_cast<float>(-std::log(p.color[i]) / kColourDepth);
  }
  look.scattering *= static_cast<float>(kClearSea / p.clarity);
  try {
    if (!p.environmentPath.empty()) {
      look.environment = std::make_shared<Image>(linearised(readImage(p.environmentPath)));
    }
  } catch (const Error& error) {
    throw error.atParam("environment");
  }
  return {makeValue(std::move(look))};
}

std::vector<Preset> presets() {
  const auto water = [](std::string name, std::string label, const Vec3d& color, double clarity) {
    return Preset{std::move(name),
                  std::move(label),
                  {{"color", std::vector{color.x, color.y, color.z}}, {"clarity", clarity}}};
  };
  const auto sky = [](std::string name, std::string label, double elevation, double haze,
                      double clouds, double exposure) {
    return Preset{std::move(name),
                  std::move(label),
                  {{"sun_elevation", elevation},
                   {"haze", haze},
                   {"cloud_cover", clouds},
                   {"exposure", exposure}}};
  };
  return {water("open-ocean", "Water: open ocean", Params().color, kClearSea),
          water("tropical", "Water: tropical lagoon", {0.12, 0.8, 0.86}, 40),
          water("coastal", "Water: green coast", {0.14, 0.6, 0.45}, 10),
          sky("noon", "Sky: noon", 70, 0.7, 0.3, 0),
          sky("sunset", "Sky: sunset", 5, 1.5, 0.45, 0.7),
          sky("overcast", "Sky: heavy cloud", 35, 8, 1, 0)};
}

void declareWater(Declare<Params>& node) {
  node.group("Water")
      .param("color", &Params::color,
             {.help = "What white looks like through five metres of this water, in linear RGB.",
              .hard = {0.001, 0.999}})
      .param("clarity", &Params::clarity,
             {.help = "About how far a diver sees. Murky water is also paler from above.",
              .unit = "m",
              .soft = Range{2, 80},
              .hard = {0.1, 1000},
              .logarithmic = true})
      .param("foam", &Look::foam,
             {.help = "0 is none, 1 is as the wind would make, and more whitens gentler crests.",
              .soft = Range{0, 3},
              .hard = {0, 100}})
      .param("gusts", &Look::gusts,
             {.help = "How unevenly the wind ruffles the water.", .hard = {0, 3}});
}

void declareSky(Declare<Params>& node) {
  node.group("Sun and sky")
      .param("sun_azimuth", &Look::sunDirection,
             {.help = "Where the sun stands: 0 is +X, and 90 is +Z.",
              .unit = "°",
              .soft = Range{0, 360},
              .hard = {-1e6, 1e6}})
      .param("sun_elevation", &Look::sunElevation,
             {.help = "Its height above the horizon.", .unit = "°", .hard = {-5, 90}})
      .param("haze", &Look::haze,
             {.help = "0 is pure air, and 1 a clear day at sea.",
              .soft = Range{0, 8},
              .hard = {0, 50}})
      .param("cloud_cover", &Look::cloudCover,
             {.help = "How much of the sky is cloud.", .hard = {0, 1}})
      .param("cloud_shadows", &Look::cloudShadows,
             {.help = "How much sunlight a cloud keeps from the sea and the land under it.",
              .hard = {0, 1}})
      .param("environment", &Params::environmentPath,
             {.help = "A latitude-longitude panorama, which replaces the sky. Its brightest spot "
                      "becomes the sun.",
              .filter = kImageFilter,
              .optional = true})
      .param("environment_rotate", &Look::environmentTurn,
             {.help = "Turns the panorama, whose middle starts toward -Z.",
              .unit = "°",
              .soft = Range{-180, 180},
              .hard = {-1e6, 1e6}})
      .param("environment_gain", &Look::environmentGain,
             {.help = "Scales the panorama's light.", .soft = Range{0, 4}, .hard = {0, 1e4}})
      .param("exposure", &Look::exposure,
             {.help = "Each stop doubles the light.",
              .unit = "stops",
              .soft = Range{-4, 4},
              .hard = {-20, 20}});
}

void declareHighBand(Declare<Params>& node) {
  const auto gain = [](std::string help) {
    return ParamOptions{.help = std::move(help), .soft = Range{0, 2}, .hard = {0, 4}};
  };
  const auto length = [](std::string help) {
    return ParamOptions{.help = std::move(help),
                        .unit = "m",
                        .soft = Range{2, 2000},
                        .hard = {0.1, 1e5},
                        .logarithmic = true};
  };
  node.group("High frequencies")
      .param("near_gain", &Look::nearGain,
             gain("Scales the short waves near the camera: those under water.mesh's "
                  "band_threshold, or with none, under 4 m."))
      .param("far_gain", &Look::farGain, gain("Scales them in the distance."))
      .param("near_distance", &Look::nearDistance, length("Out to here, near_gain holds."))
      .param("far_distance", &Look::farDistance, length("From here, far_gain holds."))
      .param("breakup", &Look::breakup,
             {.help = "Noise that makes patches of water keep more or fewer of the short waves.",
              .hard = {0, 1}})
      .param("breakup_size", &Look::breakupSize, length("The width of those patches."));
}

}  // namespace

NodeType waterLookNode() {
  Declare<Params> node("water.look",
                       "Sets the water's colour, the foam, the sun and the sky. It needs no wire, "
                       "and changing it never meshes anything again.");
  declareWater(node);
  declareSky(node);
  declareHighBand(node);
  return node.presets(presets()).output<Look>("look").compute(compute);
}

}  // namespace spindrift

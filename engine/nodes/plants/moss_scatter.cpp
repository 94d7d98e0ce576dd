#include <Imath/ImathInterval.h>
#include <fmt/core.h>

#include "engine/geometry/mesh_measures.h"
#include "engine/nodes/node_list.h"
#include "engine/nodes/plants/script_params.h"

namespace spindrift {
namespace {

struct Params : ScatterSettings {
  Posed<Mesh> ground;
  std::shared_ptr<const Mesh> element;
  std::filesystem::path plant = "seagrass";
  double restFrame = 1, preview = 1;
  bool keepOrigin = false;
  ScriptValues own;
};

bool facesDown(const Mesh& mesh) {
  return std::ranges::all_of(mesh.triangles,
                             [&](const Triangle& face) { return areaNormal(mesh, face).y <= 0; }) &&
         std::ranges::any_of(mesh.triangles,
                             [&](const Triangle& face) { return areaNormal(mesh, face).y < 0; });
}

Ground groundOf(const Params& p, const Progress& progress) {
  const bool follows = haveSameFaces(*p.ground.rest, *p.ground.now);
  if (!follows) {
    progress.warn(
        "the ground has other faces than on the rest frame, so its plants are scattered afresh");
  }
  if (!p.flip && !p.ground.now->attributes.find<Vec3f>(kNormal) && facesDown(*p.ground.now)) {
    progress.warn(
        "the whole ground faces down, so plants hang under it; `flip` stands them on top");
  }
  return {follows ? p.ground.rest : p.ground.now, p.ground.now, progress};
}

/// Limits that leave nothing are most often a slip of a sign or of the order.
void warnOfEmptyLimits(const Scatter& sown, const Progress& progress) {
  constexpr uint32_t kSamples = 1024;
  const Box3d box = sown.ground.restBounds({});
  if (std::max(sown.depth.x, -box.max.y) > std::min(sown.depth.y, -box.min.y)) {
    progress.warn(fmt::format(
        "nothing grows between the depths {} and {} m: the ground is from {:.3g} to {:.3g} m deep",
        sown.depth.x, sown.depth.y, 0 - box.max.y, 0 - box.min.y));
  }
  Imath::Interval<double> slopes;
  for (uint32_t id = 0; id < kSamples; ++id) {
    const double up = sown.ground.normalAt(sown.ground.siteAt(placeOf(0, id)).spot).y;
    slopes.extendBy(degrees(std::acos(std::clamp(sown.flip ? -up : up, -1.0, 1.0))));
    if (std::max(sown.slope.x, slopes.min) <= std::min(sown.slope.y, slopes.max)) return;
  }
  progress.warn(
      fmt::format("little or nothing grows between the slopes {} and {}°: the ground's are from "
                  "{:.0f} to {:.0f}°",
                  sown.slope.x, sown.slope.y, slopes.min, slopes.max));
}

Outputs scatter(const Params& p, const Context& context) {
  const auto script = scriptFor(context, p.plant, {}, builtInNodes().at("moss.scatter"));
  std::shared_ptr<const Element> element;
  if (p.element && hasElement(script->kind)) {
    element = std::make_shared<Element>(elementOf(*p.element, p.keepOrigin));
  } else if (p.element) {
    context.progress().warn(
        "this plant is made of curves, so the element is not used; choose the plant `instance` or "
        "`deformable`");
  }
  Plants plants = sow({p, groundOf(p, context.progress())}, passOf(script, p.own), element);
  plants.previewShare = p.preview;
  const Scatter& sown = *plants.scatter;
  warnOfEmptyLimits(sown, context.progress());
  if (p.density > 0 && sown.candidates() == 0) {
    context.progress().warn(fmt::format(
        "{:.3g} m² of ground is too little for one plant at this density", sown.ground.area()));
  }
  return {makeValue(std::move(plants))};
}

/// Each plant that comes with the program, with the settings that suit it.
std::vector<Preset> presets() {
  const auto preset = [](const std::string& plant, const char* label, double density,
                         double upright, double clumping, double clumpSize) {
    return Preset{plant,
                  label,
                  {{"plant", plant},
                   {"density", density},
                   {"upright", upright},
                   {"clumping", clumping},
                   {"clump_size", clumpSize}}};
  };
  return {preset("seagrass", "Seagrass meadow", 300, 0.7, 0.3, 0.6),
          preset("seaweed", "Seaweed in tufts", 14, 0.7, 0.95, 1.2),
          preset("kelp", "Kelp forest", 0.35, 1, 0.4, 3),
          preset("anemone", "Anemones", 1.5, 0.3, 0, 0.6),
          preset("mushroom-coral", "Mushroom corals", 1.2, 0.5, 0, 0.6),
          preset("grass", "Meadow grass", 1200, 0.7, 0.4, 0.25),
          preset("pebbles", "Pebbles", 60, 0, 0, 0.6),
          preset("barnacles", "Barnacles", 250, 0, 0.5, 0.3)};
}

}  // namespace

NodeType mossScatterNode() {
  const auto share = [](std::string help) {
    return ParamOptions{.help = std::move(help), .hard = {0, 1}};
  };
  return Declare<Params>("moss.scatter",
                         "Grows plants on a ground mesh, still or moving. Only the recipe is kept: "
                         "geometry is made a tile at a time when it is drawn or exported. The "
                         "plant's own parameters follow these.")
      .input("ground", &Params::ground, {.help = "What they stand on.", .restFrame = "rest_frame"})
      .input("density_mask", &Params::densityMask, optionalInput("Scales the density."))
      .input("size_mask", &Params::sizeMask, optionalInput("Scales their size."))
      .input("clump_mask", &Params::clumpMask, optionalInput("Scales the clumping."))
      .input("orientation_mask", &Params::orientationMask,
             optionalInput("Scales `upright`, `alignment` and `lean`."))
      .input("slope_mask", &Params::slopeMask, optionalInput("Scales the steepest slope."))
      .input("depth_mask", &Params::depthMask, optionalInput("Scales the greatest depth."))
      .input(
          "element", &Params::element,
          optionalInput("A mesh for an instanced or deformable plant to use, standing along +Y."))
      .param("plant", &Params::plant,
             scriptOptions("seagrass, seaweed, kelp, anemone, mushroom-coral, grass, pebbles, "
                           "barnacles, instance, deformable, or the path of a plant type.",
                           "plants"))
      .param("density", &Params::density,
             {.help = "Plants to the square metre of ground. More keeps all that were there.",
              .unit = "/m²",
              .soft = Range{0.1, 3000},
              .hard = {0, 1e6},
              .logarithmic = true})
      .param("seed", &Params::seed,
             {.help = "Chooses other plants.", .soft = Range{0, 100}, .hard = {0, 9e15}})
      .param("size", &Params::size,
             {.help = "Scales each plant.",
              .soft = Range{0.1, 10},
              .hard = {1e-3, 1e3},
              .logarithmic = true})
      .param("size_variation", &Params::sizeVariation,
             {.help = "How much larger or smaller a plant may be.", .hard = {0, 0.95}})
      .param("clumping", &Params::clumping,
             share("How far roots gather into clumps. None is lost."))
      .param("clump_size", &Params::clumpSize,
             {.help = "The distance between clumps.",
              .unit = "m",
              .soft = Range{0.05, 10},
              .hard = {1e-3, 1e3},
              .logarithmic = true})
      .group("Orientation")
      .param("upright", &Params::upright, share("0 grows square to the ground, and 1 straight up."))
      .param("direction", &Params::direction,
             {.help = "Where they face and lean to: 0 is +X, and 90 is +Z.",
              .unit = "°",
              .soft = Range{-180, 180},
              .hard = {-1e6, 1e6}})
      .param("alignment", &Params::alignment, share("0 faces anywhere, and 1 faces the direction."))
      .param("lean", &Params::lean,
             {.help = "Tips them toward the direction.", .unit = "°", .hard = {-90, 90}})
      .group("Ground")
      .param("slope", &Params::slope,
             {.help = "They grow between these slopes: 0 is level, 90 a wall and 180 a ceiling.",
              .unit = "°",
              .hard = {0, 180}})
      .param("depth", &Params::depth,
             {.help = "They grow between these depths under the still water; land is below 0.",
              .unit = "m",
              .soft = Range{-20, 50},
              .hard = {-1e7, 1e7}})
      .param("flip", &Params::flip, {.help = "Grows them from the backs of the faces."})
      .param("rest_frame", &Params::restFrame,
             {.help = "A moving ground is planted and painted as it is on this frame.",
              .soft = Range{1, 120},
              .hard = {-1e6, 1e6}})
      .param("keep_origin", &Params::keepOrigin,
             {.help = "Roots the element at its own origin, and not at the middle of its foot."})
      .param("preview", &Params::preview, share("The share of the plants that previews draw."))
      .script("plant", &Params::own, declaredIn)
      .presets(presets())
      .output<Plants>("plants")
      .compute(scatter);
}

}  // namespace spindrift

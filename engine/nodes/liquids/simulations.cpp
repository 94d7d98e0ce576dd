// liquid.tank and liquid.region, which differ only in how they start and in what lies round them.
#include "engine/graph/fold.h"
#include "engine/levelset/mending.h"
#include "engine/levelset/surface.h"
#include "engine/liquid/simulation.h"
#include "engine/nodes/liquids/liquid_kinds.h"
#include "engine/nodes/liquids/tension_params.h"

namespace spindrift {

template <>
inline constexpr std::string_view kKindOf<liquid::PackedState> = "liquid state";
template <>
inline constexpr std::string_view kKindOf<LiquidScene> = "liquid scene";

namespace {

using liquid::PackedState;

/// Raised whenever the solver comes to give other results.
constexpr int kSolverVersion = 3;

template <bool Open>
struct Params : LiquidSettings {
  Params() { interior = Open ? Interior::Bowls : Interior::Hulls; }

  std::shared_ptr<const Surface> water;
  std::shared_ptr<const Ocean> ocean;
  std::shared_ptr<const Mesh> follow;
  std::vector<std::shared_ptr<const Mesh>> colliders;
  std::vector<std::shared_ptr<const LiquidBody>> bodies;
  std::vector<std::shared_ptr<const LiquidSource>> sources;
  std::vector<std::shared_ptr<const Surface>> sinks;
  std::vector<std::shared_ptr<const LiquidForce>> forces;
  std::vector<std::shared_ptr<const LiquidGuide>> guides;
  Vec3d center = Open ? Vec3d(0, -1, 0) : Vec3d(0, 0, 0);
  Vec3d size = Open ? Vec3d(16, 6, 16) : Vec3d(4, 4, 4);
  double voxelSize = Open ? 0.25 : 0.0625;
  Vec3d velocity{0, 0, 0};
  double preRoll = 0, despeckle = 0;
};
using Tank = Params<false>;
using Region = Params<true>;

template <class P>
LiquidScene sceneOf(const Interval<P>& interval) {
  LiquidScene scene = *interval.template prepared<LiquidScene>(
      [](const P& p) { return LiquidScene{.bodies = p.bodies, .memo = liquid::makeMemo()}; });
  scene.at = [&interval](double time) {
    const P p = interval.at(time);
    const Vec3d followed =
        p.follow && !p.follow->positions.empty() ? p.follow->bounds().center() : Vec3d(0);
    return LiquidMoment{p,
                        p.colliders,
                        p.sources,
                        p.sinks,
                        p.forces,
                        p.ocean,
                        p.center + Vec3d(followed.x, 0, followed.z),
                        p.guides};
  };
  return scene;
}

PackedState startTank(const Interval<Tank>& interval, const Context& context) {
  const Tank p = interval.initial();
  return startTank(liquid::makeDomain(p.center, p.size, p.voxelSize, false),
                   {p.water ? *p.water : Surface{}, interval.sceneStart, p.velocity},
                   sceneOf(interval), interval.from, context.progress());
}

PackedState startRegion(const Interval<Region>& interval, const Context& context) {
  const Region p = interval.initial();
  const LiquidScene scene = sceneOf(interval);
  return startRegion(liquid::makeDomain(scene.at(interval.from).center, p.size, p.voxelSize, true),
                     scene, interval.from, context.progress());
}

template <class P>
PackedState step(PackedState packed, const Interval<P>& interval, const Context& context) {
  return advanced(std::exchange(packed, {}), sceneOf(interval), interval.to, context.progress());
}

Surface surfaceOf(const Liquid& liquid) { return {liquid.surface}; }

template <class P>
Outputs output(const PackedState& packed, const Interval<P>& interval, const Context& context) {
  liquid::Shown shown = show(packed, sceneOf(interval), interval.to, context.progress());
  if (const double width = interval.current().despeckle; width > 0)
    shown.liquid.surface =
        mended(shown.liquid.surface, {.despeckle = width}, context.progress().part(1, 1));
  Value surface = makeValue(surfaceOf(shown.liquid));
  return {makeValue(std::move(shown.liquid)), std::move(surface),
          makeValue(std::move(shown.bodies)), makeValue(std::move(shown.spray)),
          makeValue(std::move(shown.shed))};
}

template <class P>
void declareBox(Declare<P>& node, ParamOptions center, const std::string& sizeHelp) {
  center.unit = "m", center.soft = Range{-50, 50}, center.hard = {-1e7, 1e7};
  center.handle = Handle::Position;
  node.version(kSolverVersion)
      .input(
          "colliders", &P::colliders,
          {.help = "Meshes that push the water. They may move, bend, be open, flipped or thinner "
                   "than a voxel.",
           .optional = true})
      .input("bodies", &P::bodies,
             {.help = "Rigid bodies that push the water and are pushed by it.",
              .optional = true,
              .use = FoldUse::AtStart})
      .input("sources", &P::sources, {.help = "Where water pours in.", .optional = true})
      .input("sinks", &P::sinks, {.help = "Shapes in which water vanishes.", .optional = true})
      .input("forces", &P::forces, {.help = "Fields that push the water.", .optional = true})
      .input("guides", &P::guides, {.help = "Shapes that the water follows.", .optional = true})
      .param("center", &P::center, std::move(center))
      .param("size", &P::size,
             {.help = sizeHelp,
              .unit = "m",
              .soft = Range{0.5, 50},
              .hard = {1e-3, 1e6},
              .handle = Handle::Size,
              .use = FoldUse::AtStart})
      .param("voxel_size", &P::voxelSize,
             {.help = "The size of a cell. Half of it takes about ten times as long.",
              .unit = "m",
              .soft = Range{0.01, 1},
              .hard = {1e-4, 1e3},
              .logarithmic = true,
              .use = FoldUse::AtStart})
      .param("pre_roll", &P::preRoll,
             {.help = "How long it has been running by the first frame.",
              .unit = "s",
              .soft = Range{0, 10},
              .hard = {0, 60},
              .use = FoldUse::AtStart});
}

template <class P>
NodeType declareRest(Declare<P>& node, PackedState (*start)(const Interval<P>&, const Context&)) {
  declareTension(node);
  return node.group("Solver")
      .choice("tracking", &LiquidSettings::tracking, {"flip", "particle-level-set"},
              {.help = "FLIP is lively and ragged. A particle level set is glassy, and gives what "
                       "is too fine for its cells as spray and bubbles."})
      .param(
          "splash", &LiquidSettings::splash,
          {.help = "How long particles keep motion that is finer than a cell. 0 is pure APIC, and "
                   "smooth; a second is nearly pure FLIP, and ragged.",
           .unit = "s",
           .soft = Range{0, 1},
           .hard = {0, 100},
           .when = {{"tracking", {"flip"}}}})
      .param(
          "friction", &LiquidSettings::friction,
          {.help = "The drag coefficient of floors and beaches: 0.002 for glass, 0.02 for shingle.",
           .soft = Range{0, 0.05},
           .hard = {0, 10}})
      .choice(
          "interior", &LiquidSettings::interior, {"closed", "hulls", "bowls"},
          {.help = "What counts as inside a collider: only what it wholly encloses; also a single "
                   "skin that is open on one side; or also any hollow that opens upward."})
      .param("cells_per_step", &LiquidSettings::cellsPerStep,
             {.help = "How far the water and the colliders may move in one substep.",
              .hard = {0.25, kMostCellsPerStep}})
      .group("Mend")
      .param("despeckle", &P::despeckle,
             {.help = "Leaves separate drops and bubbles up to this wide out of its surface. "
                      "Changing it does not simulate the liquid again.",
              .unit = "m",
              .soft = Range{0, 1},
              .hard = {0, 100},
              .use = FoldUse::InOutput})
      .template output<Liquid>("liquid")
      .template output<Surface>("surface")
      .template output<Mesh>("bodies")
      .template output<Mesh>("spray")
      .template output<Mesh>("shed")
      .fold(Fold{start, step<P>, output<P>},
            {.preRoll = "pre_roll", .margin = {.after = kLiquidLookAhead}});
}

}  // namespace

Conversion liquidAsSurface() {
  return {kKindOf<Liquid>, kKindOf<Surface>,
          [](const Value& liquid) { return makeValue(surfaceOf(*liquid.as<Liquid>())); }};
}

Conversion liquidAsParticles() {
  return {kKindOf<Liquid>, kKindOf<Mesh>,
          [](const Value& liquid) { return Value(liquid.as<Liquid>()->particles); }};
}

NodeType liquidTankNode() {
  Declare<Tank> node("liquid.tank",
                     "Simulates water in a box with closed walls. It serves as a surface, and "
                     "exports its particles as PLY and its volume as VDB.");
  node.input(
      "water", &Tank::water,
      {.help = "Its shape on the first frame. It starts at rest, unless it is a volume with a "
               "velocity. Without one, the tank starts empty.",
       .optional = true,
       .use = FoldUse::AtStart});
  declareBox(node, {.help = "The middle of the tank.", .use = FoldUse::AtStart},
             "Its whole width, height and depth, inside the walls.");
  node.group("Water")
      .param("velocity", &Tank::velocity,
             {.help = "What the water starts with.",
              .unit = "m/s",
              .soft = Range{-5, 5},
              .hard = {-10, 10},
              .use = FoldUse::AtStart})
      .param("gravity", &LiquidSettings::gravity,
             {.help = "Key it sideways to shake the tank.",
              .unit = "m/s²",
              .soft = Range{-20, 20},
              .hard = {-100, 100}})
      .param("keep_volume", &LiquidSettings::keepVolume,
             {.help = "Gives back whatever splashes lose, and takes back whatever they gain."});
  return declareRest(node, startTank);
}

NodeType liquidRegionNode() {
  Declare<Region> node(
      "liquid.region",
      "Simulates a box of an ocean. The long waves come in at its sides, and its own "
      "go out. Stitch it back in with a water.blend.");
  node.input("ocean", &Region::ocean, {.help = "What it starts as, and what lies round it."});
  declareBox(
      node,
      {.help = "The middle of the box, or how far that is from the mesh that it follows. Keys "
               "move it level; its height stays as it starts."},
      "Its whole width, height and depth. It should hold crests, troughs and keels.");
  node.input("follow", &Region::follow, {.help = "A boat to travel with.", .optional = true})
      .group("Sides")
      .param("zone", &LiquidSettings::zone,
             {.help = "The share of its size along x, and along z, in which waves are absorbed at "
                      "each side. It takes in waves up to about twice as long as it is wide.",
              .hard = {0, 0.5}})
      .param("match_ocean", &LiquidSettings::matching,
             {.help = "At 1, the ocean's waves keep their shape across the region. At 0 they "
                      "steepen as real ones do, as they always do over a ground.",
              .hard = {0, 1}})
      .param("band_threshold", &LiquidSettings::bandThreshold,
             {.help = "The ocean's shorter waves are left out, and a blend draws them over the "
                      "region. 0 takes twelve voxels.",
              .unit = "m",
              .soft = Range{0, 30},
              .hard = {0, 1e4}});
  return declareRest(node, startRegion);
}

}  // namespace spindrift

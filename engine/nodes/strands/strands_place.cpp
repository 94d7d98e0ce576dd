// Nodes that bring curves to the simulator: strands.place and strands.from_plants.
#include <fmt/core.h>

#include <Imath/ImathMatrixAlgo.h>

#include "engine/bodies/placement.h"
#include "engine/geometry/mesh_edits.h"
#include "engine/graph/declare.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/vegetation/harvest.h"
#include "engine/vegetation/hero/spines.h"

namespace spindrift {
namespace {

/// More would not fit in memory beside their state.
constexpr double kMostPoints = 3e7;

struct PlaceParams {
  std::shared_ptr<const Strands> curves;
  std::shared_ptr<const Placement> carrier;
  Vec3d translate{0, 0, 0}, rotate{0, 0, 0};
};

Outputs place(const PlaceParams& p, const Context&) {
  const Mat4d matrix = rotationMatrix(p.rotate) * Mat4d().setTranslation(p.translate) *
                       (p.carrier ? p.carrier->matrix : Mat4d());
  const Imath::Quatf turn(Imath::extractQuat(matrix));
  const Strands& given = *p.curves;
  Strands placed{.rest = given.rest, .skin = given.skin, .flutter = given.flutter};
  for (size_t i = 0; i < given.rest->size(); ++i) {
    placed.offsets.emplace_back(given.position(i) * matrix - given.rest->positions[i]);
    placed.rotations.push_back(given.rotations.empty() ? turn : turn * given.rotations[i]);
  }
  for (const Vec3f& velocity : given.velocities)
    placed.velocities.push_back(turn.rotateVector(velocity));
  return {makeValue(std::move(placed))};
}

struct PlantsParams {
  std::shared_ptr<const Plants> plants;
};

Outputs fromPlants(const PlantsParams& p, const Context& context) {
  const Harvest harvest(*p.plants, {}, context.progress());
  const double points =
      harvest.estimatePlants() * static_cast<double>(p.plants->anatomy.spinePoints());
  if (points > kMostPoints) {
    throw Error(
        fmt::format("the plants have about {:.3g} points, and it takes {:.3g}: lower their "
                    "density, or simulate guides with moss.guides",
                    points, kMostPoints));
  }
  Spines spines = spinesOf(*p.plants, harvest.roots(context.progress()));
  return {makeValue(Strands{std::make_shared<const Skeleton>(std::move(spines.skeleton))})};
}

}  // namespace

NodeType strandsPlaceNode() {
  return Declare<PlaceParams>(
             "strands.place",
             "Turns and moves curves, with any tree that is bound to them. Before a "
             "simulation, its keys move the roots.")
      .input("curves", &PlaceParams::curves, {.help = "What to move."})
      .input("carrier", &PlaceParams::carrier,
             {.help = "A floating body that they then ride on.", .optional = true})
      .param("translate", &PlaceParams::translate,
             {.help = "How far to move them.",
              .unit = "m",
              .soft = Range{-50, 50},
              .hard = {-1e5, 1e5},
              .handle = Handle::Position})
      .param("rotate", &PlaceParams::rotate,
             {.help = "First turns them about X, then Y, then Z.",
              .unit = "°",
              .soft = Range{-180, 180},
              .hard = {-1e7, 1e7}})
      .output<Strands>("curves")
      .compute(place);
}

NodeType strandsFromPlantsNode() {
  return Declare<PlantsParams>("strands.from_plants",
                               "Gives the curves of procedural plants, to be simulated in full. "
                               "moss.reinsert puts the result back.")
      .input("plants", &PlantsParams::plants, {.help = "The same ones on every frame."})
      .output<Strands>("curves")
      .compute(fromPlants);
}

}  // namespace spindrift

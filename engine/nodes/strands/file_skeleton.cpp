#include "engine/io/model_file.h"
#include "engine/io/skeleton_file.h"
#include "engine/nodes/meshes/model_params.h"
#include "engine/nodes/strands/strand_kinds.h"
#include "engine/strands/trees/assembly.h"

namespace spindrift {
namespace {

struct Params {
  std::filesystem::path path;
  ModelParams::Units units = ModelParams::Units::Auto;
  ModelParams::Up up = ModelParams::Up::Auto;
  bool atOrigin = false;
  double tipRadius = 0.003;
};

Sticks sticksIn(const Params& p, const Progress& progress) {
  const ModelParams space{.units = p.units, .up = p.up};
  if (isUsdPath(p.path)) {
    const UsdQuery query{.worldFromFile =
                             space.worldFromFile(readUsdStage(p.path, progress).space())};
    return sticksOf(readUsdCurves(p.path, progress, query));
  }
  const std::string extension = modelExtension(p.path);
  const bool isTable = std::ranges::count(kModelExtensions, extension) == 0;
  Sticks sticks = isTable               ? readCylinderTable(p.path, progress, space.metresPerUnit())
                  : extension == ".obj" ? readObjLines(p.path, progress)
                                        : readModelCurves(p.path);
  const Mat4d matrix =
      isTable ? ModelParams{.up = p.up}.worldFromFile({1, UpAxis::Z}) : space.worldFromFile({});
  const double scale = (Vec3d(1, 0, 0) * matrix).length();
  for (Sticks::Point& point : sticks.points) point.position *= matrix, point.radius *= scale;
  return sticks;
}

Outputs load(const Params& p, const Context& context) {
  const auto skeleton = std::make_shared<Skeleton>(
      assembled(sticksIn(p, context.progress()), p.tipRadius, context.progress()));
  if (skeleton->size() == 0) throw fileError(p.path, "it has no segment of any length");
  const Vec3d root = skeleton->positions.front();
  for (Vec3d& position : skeleton->positions) position -= p.atOrigin ? root : Vec3d(0);
  return {makeValue(Strands{skeleton})};
}

}  // namespace

NodeType fileSkeletonNode() {
  return Declare<Params>("file.skeleton",
                         "Reads hierarchical curves: a scanned tree's table of cylinders, an OBJ's "
                         "lines, or PLY or USD curves.")
      .param("path", &Params::path,
             {.help = "A table's columns are known by their names, in any order.",
              .filter = "Skeletons (*.csv *.txt *.obj *.ply *.usd *.usda *.usdc *.usdz)",
              .companions = modelCompanions})
      .choice("units", &Params::units, {"auto", "m", "cm", "mm", "in", "ft"},
              {.help = "What one unit of the file is. Auto takes what the file declares, or else "
                       "metres; for USD, centimetres."})
      .choice(
          "up_axis", &Params::up, {"auto", "y", "z", "x"},
          {.help =
               "Auto takes what the file declares, or else Z for a table and Y for an OBJ or PLY."})
      .param("at_origin", &Params::atOrigin,
             {.help = "Moves its first root to the origin. A scan is often far from there."})
      .param("tip_radius", &Params::tipRadius,
             {.help = "Where the file has no radii: a tip's. Each limb then has the section of all "
                      "that it bears.",
              .unit = "m",
              .soft = Range{0.001, 0.02},
              .hard = {1e-5, 10},
              .logarithmic = true})
      .output<Strands>("curves")
      .compute(load);
}

}  // namespace spindrift

#include <unordered_map>

#include "engine/geometry/mesh_edits.h"
#include "engine/geometry/particle_attributes.h"
#include "engine/io/particle_file.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/meshes/model_params.h"

namespace spindrift {
namespace {

/// Of the model's parameters, particles have the files, the units and the up axis.
struct Params : ModelParams {
  std::string prim;
  double velocityScale = 1;
};

std::vector<std::filesystem::path> companionsOf(const std::filesystem::path& path) {
  return isUsdPath(path) ? usdCompanions(path) : std::vector<std::filesystem::path>();
}

/// In the file's own units.
std::shared_ptr<const Mesh> pointsIn(const std::filesystem::path& path, const Params& p,
                                     const Context& context) {
  if (!p.metresPerUnit() || !isParticleTable(path)) return context.load(path, readParticles);
  return std::make_shared<Mesh>(readParticleTable(path, *p.metresPerUnit(), context.progress()));
}

/// Where a file has ids and no velocities, the next file gives them, or the one before.
void addVelocities(Mesh& points, const Params& p, const Context& context) {
  const FileSequence& files = p.files;
  const auto* ids = points.attributes.find<int32_t>("id");
  const bool ahead = !files.after.empty();
  if (!ids || points.attributes.find<Vec3f>(kVelocity) || (!ahead && files.before.empty())) return;
  const auto other = pointsIn(ahead ? files.after : files.before, p, context);
  const auto* otherIds = other->attributes.find<int32_t>("id");
  if (!otherIds) return;
  std::unordered_map<int32_t, size_t> places;
  for (size_t i = 0; i < otherIds->size(); ++i) places.emplace((*otherIds)[i], i);
  if (places.size() < otherIds->size()) return;
  std::vector<Vec3f> velocities(ids->size(), Vec3f(0));
  for (size_t i = 0; i < ids->size(); ++i) {
    const auto found = places.find((*ids)[i]);
    if (found == places.end()) continue;
    velocities[i] = (other->positions[found->second] - points.positions[i]) /
                    (ahead ? files.interval : -files.interval);
  }
  points.attributes.set(kVelocity, std::move(velocities));
}

template <class T>
void scale(Mesh& points, std::string_view name, double factor) {
  const auto* found = points.attributes.find<T>(name);
  if (!found || factor == 1) return;
  std::vector<T> values = *found;
  for (T& value : values) value *= static_cast<float>(factor);
  points.attributes.set(name, std::move(values));
}

/// A sequence is moved by its files alone.
bool isAnimated(const Params& p, const Context& context) {
  return isUsdPath(p.files.current) && p.files.interval == 0 &&
         context.load(p.files.current, readUsdStage)->moves({usd::Kind::Points, p.prim});
}

/// In the file's own units.
Mesh pointsOfStage(const Params& p, const UsdStage& stage, const Context& context) {
  const auto time = isAnimated(p, context) ? std::optional(context.time()) : std::nullopt;
  UsdQuery query = p.queryAt(stage, {usd::Kind::Points, p.prim}, time);
  query.worldFromFile = Mat4d();
  if (stage.entries(query).empty() && p.files.interval == 0) {
    throw fileError(p.files.current, "it has no Points prim; a file.mesh reads meshes and curves");
  }
  return stage.geometry(p.files.current, query, context.progress());
}

Outputs load(const Params& p, const Context& context) {
  const auto stage =
      isUsdPath(p.files.current) ? Params::loadStage(p.files.current, context) : nullptr;
  Mesh points = stage ? pointsOfStage(p, *stage, context) : *pointsIn(p.files.current, p, context);
  scale<Vec3f>(points, kVelocity, p.velocityScale);
  addVelocities(points, p, context);
  const auto* velocities = points.attributes.find<Vec3f>(kVelocity);
  const double seconds = p.files.fraction * p.files.interval;
  for (size_t i = 0; velocities && seconds > 0 && i < velocities->size(); ++i) {
    points.positions[i] += Vec3d((*velocities)[i]) * seconds;
  }
  const Mat4d worldFromFile = p.worldFromFile(stage ? stage->space() : FileSpace());
  if (worldFromFile != Mat4d()) {
    scale<float>(points, kParticleRadius, std::cbrt(worldFromFile.determinant()));
    points = transformed(std::move(points), worldFromFile);
  }
  return {makeValue(std::move(points))};
}

}  // namespace

NodeType fileParticlesNode() {
  return Declare<Params>(
             "file.particles",
             "Reads particles from a PLY, classic bgeo, legacy VTK, VDB, CSV or USD file, "
             "with their attributes. Between the frames of a sequence they move by "
             "their velocities.")
      .param("path", &Params::files,
             {.help = "The file. ####, $F4 or %04d in its name makes it one file for each frame.",
              .filter = "Particles (*.ply *.bgeo *.bhclassic *.vtk *.vdb *.csv *.gz *.usd *.usda "
                        "*.usdc *.usdz)",
              .companions = companionsOf})
      .choice("units", &Params::units, {"auto", "m", "cm", "mm", "in", "ft"},
              {.help = "What one unit of the file is. Auto takes what a table's headings or a USD "
                       "stage declare, or else metres."})
      .choice("up_axis", &Params::up, {"auto", "y", "z", "x"},
              {.help = "Which axis of the file is up. Auto takes Y, or a USD stage's own."})
      .param("velocity_scale", &Params::velocityScale,
             {.help = "Multiplies the file's velocities, which should come to units per second.",
              .soft = Range{0, 2},
              .hard = {-1e4, 1e4}})
      .param("prim", &Params::prim,
             {.help = "For USD, the path or name of the prim to read. By default, all points."})
      .usesTimeIf(isAnimated)
      .output<Mesh>("particles")
      .compute(load);
}

}  // namespace spindrift

#include "engine/geometry/mesh_edits.h"
#include "engine/geometry/mesh_motion.h"
#include "engine/geometry/mesh_repair.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/meshes/model_params.h"

namespace spindrift {
namespace {

/// Velocities are taken over this many seconds of the clip, on either side.
constexpr double kVelocityStep = 1e-3;

struct Params : ModelParams {
  std::string prim;
  bool repair = false, fillHoles = false;
};

UsdQuery contentsOf(const Params& p, const UsdStage& stage) {
  std::optional<usd::Kind> kind;
  try {
    kind = stage.mainKind(p.prim);
  } catch (const Error& error) {
    throw error.atParam("prim");
  }
  return {kind.value_or(usd::Kind::Mesh), p.prim};
}

/// A sequence is moved by its files alone, so no file of it is read to make a key.
bool isAnimated(const Params& p, const Context& context) {
  if (p.files.interval > 0) return false;
  if (isUsdPath(p.files.current)) {
    const auto stage = context.load(p.files.current, readUsdStage);
    return p.plays() && stage->moves(contentsOf(p, *stage));
  }
  const auto model = context.load(p.files.current, readModel);
  const Clip* clip = p.chooseClip(*model);
  return clip && movesMesh(*model, *clip);
}

Mesh animatedMesh(const ModelParams& p, const Model& model, double time) {
  const Clip* clip = p.chooseClip(model);
  const double now = p.clipTime(*clip, time);
  Mesh mesh = posedMesh(model, {clip, now});
  // At the clip's ends, and so at a loop's seam, the difference is one-sided.
  const double from = std::clamp(now - kVelocityStep, clip->start, clip->end);
  const double to = std::clamp(now + kVelocityStep, clip->start, clip->end);
  const bool moving = to > from && p.speed != 0;
  setVelocities(mesh, posedPositions(model, {clip, from}),
                posedPositions(model, {clip, moving ? to : from}),
                moving ? (to - from) / p.speed : 1);
  return mesh;
}

Error noMesh(const std::filesystem::path& path, bool hasCameras) {
  return fileError(
      path, hasCameras ? "it has no mesh; a file.camera reads its cameras" : "it has no mesh");
}

/// One file in the world, at a time or else still.
Mesh meshIn(const std::filesystem::path& path, const Params& p, const Context& context,
            std::optional<double> time) {
  if (isUsdPath(path)) {
    const auto stage = Params::loadStage(path, context);
    const UsdQuery query = contentsOf(p, *stage);
    if (stage->entries(query).empty() && p.files.interval == 0) {
      throw noMesh(path, !stage->outline().entries.empty());
    }
    return stage->geometry(path, p.queryAt(*stage, query, time), context.progress());
  }
  const auto model = context.load(path, readModel);
  if (model->rest.positions.empty() && path == p.files.current) {
    throw noMesh(path, !model->cameras.empty());
  }
  return transformed(
      time ? animatedMesh(p, *model, *time) : posedMesh(*model, {p.chooseClip(*model), 0}),
      p.worldFromFile(model->space));
}

/// Where the neighbouring files have the same faces, they give velocities and the poses between.
void followSequence(Mesh& mesh, const Params& p, const Context& context) {
  const auto positionsIn = [&](const std::filesystem::path& path) {
    if (path.empty()) return std::vector<Vec3d>();
    Mesh other = meshIn(path, p, context, {});
    const bool same =
        other.positions.size() == mesh.positions.size() && other.triangles == mesh.triangles;
    return same ? std::move(other.positions) : std::vector<Vec3d>();
  };
  const double fraction = p.files.fraction;
  const std::vector<Vec3d> after = positionsIn(p.files.after);
  const std::vector<Vec3d> before =
      fraction > 0 ? std::vector<Vec3d>() : positionsIn(p.files.before);
  const int intervals = !before.empty() + !after.empty();
  if (intervals > 0 && !mesh.attributes.find<Vec3f>(kVelocity)) {
    setVelocities(mesh, before.empty() ? mesh.positions : before,
                  after.empty() ? mesh.positions : after, intervals * p.files.interval);
  }
  for (size_t i = 0; i < after.size(); ++i) {
    mesh.positions[i] += (after[i] - mesh.positions[i]) * fraction;
  }
}

Outputs load(const Params& p, const Context& context) {
  Mesh mesh = meshIn(p.files.current, p, context,
                     isAnimated(p, context) ? std::optional(context.time()) : std::nullopt);
  followSequence(mesh, p, context);
  if (!std::ranges::all_of(mesh.positions, [](const Vec3d& v) { return v.length2() < 1e30; })) {
    throw fileError(p.files.current, "its transforms put a point at no finite place");
  }
  if (p.repair) mesh = repaired(std::move(mesh));
  if (p.fillHoles) mesh = withHolesFilled(std::move(mesh));
  return {makeValue(std::move(mesh))};
}

}  // namespace

NodeType fileMeshNode() {
  Declare<Params> node("file.mesh",
                       "Reads a mesh from an OBJ, PLY, STL, glTF, FBX, Collada or USD file. Its "
                       "objects become one mesh, with their colours, and with velocities if "
                       "it is animated or a sequence.");
  return declareModel(
             node, "Meshes (*.obj *.ply *.stl *.gltf *.glb *.fbx *.dae *.usd *.usda *.usdc *.usdz)")
      .group("USD")
      .param("prim", &Params::prim,
             {.help = "The path or name of the prim to read, with all that is under it. By "
                      "default, the whole stage."})
      .group("Mend")
      .param("repair", &Params::repair,
             {.help = "Removes faces that have no area, are doubled or stand on an edge as fins, "
                      "parts surfaces that touch at a point, and winds every face outward."})
      .param("fill_holes", &Params::fillHoles,
             {.help = "Closes each loop of open edges with a fan of triangles."})
      .usesTimeIf(isAnimated)
      .output<Mesh>("mesh")
      .compute(load);
}

}  // namespace spindrift

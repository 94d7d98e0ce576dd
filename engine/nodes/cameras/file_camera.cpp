#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/meshes/model_params.h"

namespace spindrift {
namespace {

struct Params : ModelParams {
  std::string camera;
  int width = Camera().resolution.x;
  double aspect = 0;
  double far = Camera().far;
};

const Model::Lens& lensOf(const Params& p, const Model& model) {
  if (model.cameras.empty()) {
    throw fileError(p.files.current, "it has no perspective camera; export it with its cameras");
  }
  std::vector<std::string> names;
  for (const Model::Lens& lens : model.cameras) {
    if (p.camera.empty() || lens.name == p.camera) return lens;
    names.push_back(lens.name);
  }
  throw fileError(p.files.current,
                  fmt::format("it has no camera '{}'; {}", p.camera, suggest(p.camera, names)))
      .atParam("camera");
}

/// The chosen camera, by its path.
UsdQuery lensOf(const Params& p, const UsdStage& stage) try {
  const std::vector<usd::Entry> cameras = stage.entries({usd::Kind::Camera, p.camera});
  if (!cameras.empty()) return {usd::Kind::Camera, cameras.front().path};
  throw fileError(p.files.current, p.camera.empty()
                                       ? "it has no perspective camera; export it with its cameras"
                                       : fmt::format("'{}' is no perspective camera", p.camera));
} catch (const Error& error) {
  throw p.camera.empty() ? error : error.atParam("camera");
}

bool isAnimated(const Params& p, const Context& context) {
  if (isUsdPath(p.files.current)) {
    const auto stage = context.load(p.files.current, readUsdStage);
    return p.plays() && stage->moves(lensOf(p, *stage));
  }
  const auto model = context.load(p.files.current, readModel);
  const Clip* clip = p.chooseClip(*model);
  return clip && movesJoint(*model, *clip, lensOf(p, *model).joint);
}

struct FileCamera {
  Camera camera;
  double aspect;  ///< 0 if the file has none
  std::string name;
};

FileCamera cameraIn(const Params& p, const Context& context) {
  const auto time = isAnimated(p, context) ? std::optional(context.time()) : std::nullopt;
  if (isUsdPath(p.files.current)) {
    const auto stage = Params::loadStage(p.files.current, context);
    const UsdQuery query = p.queryAt(*stage, lensOf(p, *stage), time);
    const auto [camera, aspect] =
        stage->cameraAndAspect(p.files.current, query, context.progress());
    return {camera, aspect, query.prim};
  }
  const auto model = context.load(p.files.current, readModel);
  const Model::Lens& lens = lensOf(p, *model);
  const Clip* clip = p.chooseClip(*model);
  return {posedCamera(*model, lens, {clip, time ? p.clipTime(*clip, *time) : 0},
                      p.worldFromFile(model->space)),
          lens.aspect, lens.name};
}

Outputs load(const Params& p, const Context& context) {
  auto [camera, ownAspect, name] = cameraIn(p, context);
  if (!((camera.lookAt - camera.position).length() > 1 && camera.fov > 0 && camera.fov < 180)) {
    throw fileError(p.files.current,
                    fmt::format("camera '{}' has no direction or no field of view", name));
  }
  const double aspect = p.aspect > 0 ? p.aspect : ownAspect > 0 ? ownAspect : 16.0 / 9;
  const double height = std::clamp(std::round(p.width / aspect), 1.0, 32'768.0);
  camera.resolution = {p.width, static_cast<int>(height)};
  camera.far = p.far;
  return {makeValue(camera)};
}

}  // namespace

NodeType fileCameraNode() {
  Declare<Params> node("file.camera",
                       "Reads a camera, and its motion, from a glTF, FBX, Collada or USD file.");
  return declareModel(node, "Scenes (*.gltf *.glb *.fbx *.dae *.usd *.usda *.usdc *.usdz)")
      .group("Camera")
      .param("camera", &Params::camera,
             {.help = "The camera's name, or its path in USD. By default, the first."})
      .param("width", &Params::width,
             {.help = "The picture's width.",
              .unit = "px",
              .soft = Range{16, 4096},
              .hard = {1, 32'768}})
      .param("aspect", &Params::aspect,
             {.help = "The picture's width over its height. 0 takes the file's, or else 16:9.",
              .soft = Range{0, 3},
              .hard = {0, 100}})
      .param("far", &Params::far,
             {.help = "How far the water is meshed, in every direction.",
              .unit = "m",
              .soft = Range{100, 50'000},
              .hard = {0.1, 1e6},
              .logarithmic = true})
      .usesTimeIf(isAnimated)
      .output<Camera>("camera")
      .compute(load);
}

}  // namespace spindrift

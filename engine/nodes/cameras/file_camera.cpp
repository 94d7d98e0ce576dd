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

bool isAnimated(const Params& p, const Context& context) {
  const auto model = context.load(p.files.current, readModel);
  const Clip* clip = p.chooseClip(*model);
  return clip && movesJoint(*model, *clip, lensOf(p, *model).joint);
}

Outputs load(const Params& p, const Context& context) {
  const auto model = context.load(p.files.current, readModel);
  const Model::Lens& lens = lensOf(p, *model);
  const Clip* clip = p.chooseClip(*model);
  const double time = isAnimated(p, context) ? p.clipTime(*clip, context.time()) : 0;
  Camera camera = posedCamera(*model, lens, {clip, time}, p.worldFromFile(*model));
  if (!((camera.lookAt - camera.position).length() > 1 && camera.fov > 0 && camera.fov < 180)) {
    throw fileError(p.files.current,
                    fmt::format("camera '{}' has no direction or no field of view", lens.name));
  }
  const double aspect = p.aspect > 0 ? p.aspect : lens.aspect > 0 ? lens.aspect : 16.0 / 9;
  const double height = std::clamp(std::round(p.width / aspect), 1.0, 32'768.0);
  camera.resolution = {p.width, static_cast<int>(height)};
  camera.far = p.far;
  return {makeValue(camera)};
}

}  // namespace

NodeType fileCameraNode() {
  Declare<Params> node("file.camera",
                       "Reads a camera, and its motion, from a glTF, FBX or Collada file.");
  return declareModel(node, "Scenes (*.gltf *.glb *.fbx *.dae)")
      .group("Camera")
      .param("camera", &Params::camera, {.help = "The camera's name. By default, the first."})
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

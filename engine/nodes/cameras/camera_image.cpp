#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/render/image_plane.h"

namespace spindrift {
namespace {

struct Params {
  std::shared_ptr<const Camera> camera;
  std::filesystem::path path;
  double opacity = ImagePlane().opacity;
};

Outputs load(const Params& p, const Context&) try {
  return {makeValue(ImagePlane{*p.camera, readImage(p.path), p.opacity})};
} catch (const Error& error) {
  throw error.atParam("path");
}

}  // namespace

NodeType cameraImageNode() {
  return Declare<Params>("camera.image",
                         "Puts an image plane on a camera, for timing the water against "
                         "animation. It shows whenever that camera is looked through, and needs no "
                         "wire onward.")
      .input("camera", &Params::camera, {.help = "The camera whose gate it fills."})
      .param("path", &Params::path,
             {.help = "A picture, or with #### a sequence. The water shows through its alpha.",
              .filter = kImageFilter})
      .param("opacity", &Params::opacity, {.help = "How much it hides the water.", .hard = {0, 1}})
      .output<ImagePlane>("plate")
      .compute(load);
}

}  // namespace spindrift

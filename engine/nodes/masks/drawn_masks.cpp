// Masks that an artist draws or places: mask.paint, mask.shape, mask.noise and mask.image.
#include "engine/io/image.h"
#include "engine/nodes/masks/mask_params.h"
#include "engine/ocean/paint.h"

namespace spindrift {
namespace {

enum class Channel { Luminance, Red, Green, Blue, Alpha };

struct Params : MaskParams, Patch, NoiseOptions {
  std::string strokes;
  Vec2d offset{0, 0};
  MaskShape shape = MaskShape::Ellipse;
  double feather = 30;
  std::filesystem::path path;
  Channel channel = Channel::Luminance;
};

struct NoiseParams : Params {
  NoiseParams() { size = {2000, 2000}; }
};

Outputs paint(const Params& p, const Context& context) try {
  Mask mask = paintMask(parseStrokes(p.strokes), context.progress());
  mask.frame.origin += p.offset;
  return p.finish(std::move(mask));
} catch (const Error& error) {
  throw error.atParam("strokes");
}

Outputs shape(const Params& p, const Context&) {
  return p.finish(shapeMask(p, p.shape, p.feather));
}

Outputs noise(const NoiseParams& p, const Context&) { return p.finish(noiseMask(p, p)); }

Outputs image(const Params& p, const Context&) {
  const Image picture = readImage(p.path);
  const auto valueOf = [&](const float* rgba) {
    return p.channel == Channel::Luminance
               ? (rgba[0] + rgba[1] + rgba[2]) / 3 * (picture.linear ? 1 : rgba[3])
               : rgba[static_cast<int>(p.channel) - 1];
  };
  return p.finish(pictureMask(p, picture.size,
                              [&](size_t pixel) { return valueOf(&picture.rgba[4 * pixel]); }));
}

}  // namespace

NodeType maskPaintNode() {
  Declare<Params> node("mask.paint", "A mask painted in the viewport, and stored with the scene.");
  node.param("strokes", &Params::strokes,
             {.help = "The brush's strokes, each `paint` (or `erase`, or `smooth`) then `RADIUS "
                      "SOFTNESS STRENGTH X,Z "
                      "X,Z...`, with semicolons between.",
              .handle = Handle::Paint})
      .param("offset", &Params::offset,
             placeOptions("Slides the painting, in (x, z).", Handle::None));
  return maskNode(node, paint);
}

NodeType maskShapeNode() {
  Declare<Params> node("mask.shape", "An ellipse or a box with a soft edge.");
  node.choice("shape", &Params::shape, {"ellipse", "box"}, {.help = "Its outline."});
  withPatch(node).param("feather", &Params::feather,
                        lengthOptions("How far outside the outline it fades to nothing.", 200));
  return maskNode(node, shape);
}

NodeType maskNoiseNode() {
  Declare<NoiseParams> node("mask.noise",
                            "Random patches, for slicks and gusts, within a rectangle.");
  withPatch(node)
      .group("Noise")
      .param("scale", &Params::scale, lengthOptions("The width of a typical patch.", 500, 0.01))
      .param("coverage", &Params::coverage,
             {.help = "The part of the area that the patches cover.", .hard = {0, 1}})
      .param("softness", &Params::softness,
             {.help = "How gradual their edges are.", .hard = {0, 1}})
      .param("evolution", &Params::evolution,
             {.help = "Key it to change the patches: a step of 1 renews them all.",
              .soft = Range{0, 5},
              .hard = {-1e6, 1e6}})
      .param("seed", &Params::seed,
             {.help = "Chooses other patches.", .soft = Range{0, 100}, .hard = {0, 9e15}});
  return maskNode(node, noise);
}

NodeType maskImageNode() {
  Declare<Params> node("mask.image",
                       "A picture laid on the water like a map, with its top toward -Z. Beyond its "
                       "edges the mask is 0.");
  node.param("path", &Params::path,
             {.help = "A PNG, JPEG or EXR file, or a sequence. Its values are taken as stored.",
              .filter = kImageFilter})
      .choice("channel", &Params::channel, {"luminance", "red", "green", "blue", "alpha"},
              {.help = "What in the picture is the mask. White is inside."});
  return maskNode(withPatch(node), image);
}

}  // namespace spindrift

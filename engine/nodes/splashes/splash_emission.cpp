// From a character to the water that it throws: splash.points, splash.paint and splash.emit.
#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/splash/character_points.h"
#include "engine/splash/emission.h"
#include "engine/vegetation/ground.h"

namespace spindrift {
namespace {

struct PointParams {
  Posed<Mesh> character;
  double spacing = 0.01;
  double restFrame = 1;
};

Outputs scatter(const PointParams& p, const Context& context) {
  const auto& [now, rest] = p.character;
  if (!haveSameFaces(*now, *rest)) {
    throw Error("the character's faces are not those of its rest frame, so no point can follow it")
        .atParam("rest_frame");
  }
  if (rest->triangles.empty()) throw Error("the character has no faces");
  Mesh paintable = *now;
  paintable.attributes.set(kRestPosition,
                           std::vector<Vec3f>(rest->positions.begin(), rest->positions.end()));
  return {makeValue(characterPoints(rest, *now, p.spacing, context.progress())),
          makeValue(std::move(paintable))};
}

struct PaintParams {
  std::shared_ptr<const Mesh> points;
  SplashControl control = SplashControl::Amount;
  double value = 0;
  std::string strokes;
};

struct EmitParams : SplashEmission {
  std::shared_ptr<const Mesh> points;
  std::shared_ptr<const Surface> water;
};

Outputs emit(const EmitParams& p, const Context& context) {
  Mesh emitted = emitSplash(*p.points, *p.water, context.time(), p, context.progress());
  Value paths = makeValue(flightPaths(emitted));
  return {makeValue(std::move(emitted)), std::move(paths)};
}

ParamOptions share(std::string help, double most = 2) {
  return {.help = std::move(help), .soft = Range{0, most}, .hard = {0, 100}};
}

ParamOptions direction(std::string help) {
  return {.help = std::move(help), .soft = Range{-1, 2}, .hard = {-100, 100}};
}

ParamOptions length(std::string help, double least) {
  return {.help = std::move(help), .unit = "m", .soft = Range{least, 0.2}, .hard = {least, 100}};
}

}  // namespace

NodeType splashPointsNode() {
  return Declare<PointParams>("splash.points",
                              "Covers a character with evenly spaced points that carry its "
                              "velocity. Show its output `character` to paint on any frame.")
      .input("character", &PointParams::character,
             {.help = "Any moving mesh that keeps its faces.", .restFrame = "rest_frame"})
      .param("spacing", &PointParams::spacing,
             {.help = "Between points. It changes the splash's detail, and not its amount.",
              .unit = "m",
              .soft = Range{0.003, 0.1},
              .hard = {1e-4, 100},
              .logarithmic = true})
      .param("rest_frame", &PointParams::restFrame,
             {.help = "The frame whose pose the points are spaced on, and paint lies on.",
              .soft = Range{1, 240},
              .hard = {-1e6, 1e6}})
      .output<Mesh>("points")
      .output<Mesh>("character")
      .compute(scatter);
}

NodeType splashPaintNode() {
  return Declare<PaintParams>("splash.paint",
                              "Scales one of a splash's controls wherever the character is "
                              "painted. Chain one for each control.")
      .input("points", &PaintParams::points, {.help = "A splash.points, or another splash.paint."})
      .choice("control", &PaintParams::control, {kSplashControls.begin(), kSplashControls.end()},
              {.help = "The parameter of splash.emit that is scaled."})
      .param("value", &PaintParams::value,
             share("What it is multiplied by under the paint. 0 paints a limb out.", 3))
      .param("strokes", &PaintParams::strokes,
             {.help = "The brush's strokes on the rest pose, each `paint` (or `erase`, or "
                      "`smooth`) then `RADIUS SOFTNESS STRENGTH X,Y,Z X,Y,Z...`, with semicolons "
                      "between.",
              .handle = Handle::PaintGround})
      .output<Mesh>("points")
      .compute([](const PaintParams& p, const Context&) {
        return Outputs{makeValue(paintedPoints(*p.points, p.strokes, p.control, p.value))};
      });
}

NodeType splashEmitNode() {
  using P = EmitParams;
  return Declare<P>("splash.emit",
                    "Finds where a character throws water, and how fast. It needs no simulation: "
                    "its output `paths` shows at once where the water will fly.")
      .usesTime()
      .input("points", &P::points, {.help = "A splash.points, or a splash.paint."})
      .input("water", &P::water, {.help = "An ocean, a simulation or any other surface."})
      .param("amount", &P::amount, share("At 1, about the water that the points sweep aside.", 4))
      .group("Cull")
      .param("reach", &P::reach, length("Points further from the water emit nothing.", 0))
      .param("least_speed", &P::leastSpeed,
             {.help = "Nor do those slower than this, in the world or through the water.",
              .unit = "m/s",
              .soft = Range{0, 3},
              .hard = {0, 1000}})
      .param("facing", &P::facing,
             {.help = "Nor those whose normals are further than this from their motion. Over 90, "
                      "trailing sides emit too.",
              .unit = "°",
              .hard = {0, 180}})
      .param("entering", &P::entering,
             share("Scales the amount from points that move into the water."))
      .param("leaving", &P::leaving, share("Scales the amount from points that move out of it."))
      .group("Position")
      .param(
          "snap", &P::snap,
          {.help = "At 0 the water starts on the character, and at 1 on the sea.", .hard = {0, 1}})
      .param("offset", &P::offset, length("How far out from the character's skin it starts.", 0))
      .group("Velocity")
      .param("motion", &P::motion,
             direction("Of the character's motion along the water and out of it."))
      .param("normal", &P::normal, direction("Along the character's normal, which opens a crown."))
      .param("water_normal", &P::waterNormal, direction("Along the water's normal."))
      .param("reflection", &P::reflection,
             direction("Of the character's motion, mirrored in the water."))
      .param("up", &P::up, direction("Straight up."))
      .param("speed", &P::speed, share("Scales the sum of those five.", 3))
      .param(
          "most_speed", &P::mostSpeed,
          {.help = "A soft limit on that sum, so that a flick of a foot makes no fountain. Water "
                   "at 3 m/s rises half a metre.",
           .unit = "m/s",
           .soft = Range{0.5, 10},
           .hard = {0, 1000}})
      .group("Break-up")
      .param("variation", &P::variation,
             share("Makes patches faster and slower, which draws a sheet out into fingers.", 1))
      .param("patch_size", &P::patchSize, length("How wide those patches are.", 1e-3))
      .param("scatter", &P::scatter, share("Sends each point its own way, which makes spray.", 0.5))
      .param("seed", &P::seed,
             {.help = "Another gives other patches.", .soft = Range{0, 100}, .hard = {0, 1e9}})
      .output<Mesh>("particles")
      .output<Mesh>("paths")
      .compute(emit);
}

}  // namespace spindrift

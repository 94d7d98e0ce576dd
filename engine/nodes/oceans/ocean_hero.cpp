#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/oceans/sea_params.h"
#include "engine/ocean/ocean.h"
#include "engine/ocean/swell_train.h"

namespace spindrift {
namespace {

struct Params : SwellTrain {
  Params() : SwellTrain{.height = 3, .period = 6, .choppiness = 1, .sharpness = 0.3} {}

  std::shared_ptr<const Ocean> ocean;
  double crestFrame = 48, width = 60, lifetime = 14;
};

Outputs compute(const Params& p, const Context& context) {
  SwellTrain shape = p;
  shape.crestTime = p.crestFrame / context.fps();
  Ocean ocean = p.ocean ? *p.ocean : Ocean();
  for (const Swell& swell : makeHeroWave(shape, p.width, p.lifetime, context.time())) {
    ocean.swells.push_back(swell);
  }
  return {makeValue(std::move(ocean))};
}

}  // namespace

NodeType oceanHeroNode() {
  ParamOptions depth = depthOptions();
  depth.span = {};
  return Declare<Params>("ocean.hero",
                         "One placed wave, which rises out of the sea, is tallest at its place and "
                         "frame, and sinks back.")
      .usesTime()
      .usesFps()
      .input("ocean", &Params::ocean, {.help = "The sea that it rises from.", .optional = true})
      .param("crest", &Params::crest,
             placeOptions("The place (x, z) where it is tallest.", Handle::Crest))
      .param("crest_frame", &Params::crestFrame, frameOptions("When it is there."))
      .param("height", &Params::height,
             {.help = "From crest to trough.", .unit = "m", .soft = Range{0, 12}, .hard = {0, 200}})
      .param("period", &Params::period,
             {.help = "That of a swell of the same length and speed.",
              .unit = "s",
              .soft = Range{2, 16},
              .hard = {0.1, 3600}})
      .param("direction", &Params::direction, directionOptions("Where it travels to."))
      .param("width", &Params::width,
             {.help = "The length of its crest, between the points of half height.",
              .unit = "m",
              .soft = Range{5, 300},
              .hard = {0.1, 1e5}})
      .param("lifetime", &Params::lifetime,
             {.help = "From when it starts to rise until it is gone.",
              .unit = "s",
              .soft = Range{2, 40},
              .hard = {0.1, 1e5}})
      .param("sharpness", &Params::sharpness, sharpnessOptions())
      .param("choppiness", &Params::choppiness, choppinessOptions())
      .param("depth", &Params::depth, depth)
      .output<Ocean>("ocean")
      .compute(compute);
}

}  // namespace spindrift

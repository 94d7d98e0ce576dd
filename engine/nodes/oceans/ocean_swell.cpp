#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/oceans/sea_params.h"
#include "engine/ocean/ocean.h"
#include "engine/ocean/swell_train.h"

namespace spindrift {
namespace {

struct Params : SwellVariety {
  double height = 1.5;
  Curve period{10};
  double direction = 0;
  Curve depth{1000};
  double choppiness = 0, sharpness = 0;
  Vec2d crest{0, 0};
  double crestFrame = 0, phase = 0;
};

Outputs compute(const Params& p, const Context& context) {
  const double period = p.period.current();
  double crestTime = p.crestFrame / context.fps();
  if (p.period.varies()) {
    // The pin has seen this many crests since, so a keyed period makes no jump and keeps the pin.
    const double crests = Curve::integrate({&p.period}, crestTime, p.period.now(),
                                           [&](double time) { return 1 / p.period.at(time); });
    crestTime = p.period.now() - crests * period;
  }
  const SwellTrain train{
      p.height,     period,      p.direction, p.depth.current(),
      p.choppiness, p.sharpness, p.crest,     crestTime + period * p.phase / 360};
  return {makeValue(Ocean{.swells = makeSwellTrain(train, p)})};
}

Preset preset(std::string name, std::string label, const std::vector<double>& values) {
  Preset made{std::move(name), std::move(label)};
  for (const char* param :
       {"height", "period", "sharpness", "irregularity", "crest_length", "set_strength"}) {
    made.params.emplace_back(param, values.at(made.params.size()));
  }
  return made;
}

}  // namespace

NodeType oceanSwellNode() {
  return Declare<Params>(
             "ocean.swell",
             "A train of long waves, regular by default. One crest is pinned to a place "
             "and a frame, and stays there whatever else is changed.")
      .usesFps()
      .presets({preset("regular", "Regular", {1.5, 10, 0, 0, 0, 0}),
                preset("trade-swell", "Trade swell", {1.8, 8.5, 0.2, 0.6, 160, 0}),
                preset("groundswell", "Groundswell, in sets", {2.5, 15, 0.3, 0.2, 0, 0.6})})
      .group("Swell")
      .param("height", &Params::height,
             {.help = "From crest to trough.", .unit = "m", .soft = Range{0, 8}, .hard = {0, 200}})
      .param(
          "period", &Params::period,
          {.help = "The time from one crest to the next. With the depth, it sets the wavelength.",
           .unit = "s",
           .soft = Range{2, 20},
           .hard = {0.1, 3600},
           .span = kAllTime})
      .param("direction", &Params::direction, directionOptions("Where the swell travels to."))
      .param("depth", &Params::depth, depthOptions())
      .group("Timing")
      .param("crest", &Params::crest,
             placeOptions("The place (x, z) that a crest passes at crest_frame.", Handle::Crest))
      .param("crest_frame", &Params::crestFrame, frameOptions("When the crest is on its pin."))
      .param("phase", &Params::phase,
             {.help = "Delays the crests past the pin, by a period for each full turn.",
              .unit = "°",
              .soft = Range{-180, 180},
              .hard = {-1e6, 1e6}})
      .group("Shape")
      .param("sharpness", &Params::sharpness, sharpnessOptions())
      .param("choppiness", &Params::choppiness, choppinessOptions())
      .param("irregularity", &Params::irregularity,
             {.help = "Makes each wave differ from the last in height, length and heading.",
              .hard = {0, 1}})
      .param("crest_length", &Params::crestLength,
             {.help = "How far a crest runs before it falls to half its height. 0 is endless.",
              .unit = "m",
              .soft = Range{0, 600},
              .hard = {0, 1e6}})
      .param("set_strength", &Params::setStrength,
             {.help = "How far the waves die down between sets. The pinned one tops a set.",
              .hard = {0, 1}})
      .param(
          "set_waves", &Params::setWaves,
          {.help = "The waves from one set to the next.", .soft = Range{3, 20}, .hard = {2, 1000}})
      .param("seed", &Params::seed,
             {.help = "Chooses other irregularities.", .soft = Range{0, 100}, .hard = {0, 9e15}})
      .output<Ocean>("ocean")
      .compute(compute);
}

}  // namespace spindrift

#include "engine/nodes/oceans/sea_params.h"

#include "engine/ocean/dispersion.h"

namespace spindrift {

SeaOptions SeaParams::options() const {
  SeaOptions options{static_cast<uint64_t>(seed), depth.current(), choppiness, smallestWave};
  if (depth.varies()) {
    const auto lag = [curve = depth](double k) {
      const double first = angularFrequency(k, curve.at(0));
      return curve.integrate([&](double h) { return first - angularFrequency(k, h); }) / kTwoPi;
    };
    options.history = {depth.now(), depth.at(0), lag};
  }
  return options;
}

ParamOptions depthOptions() {
  return {.help = "The depth of the water. Shallow water slows and shortens long waves.",
          .unit = "m",
          .soft = Range{1, 1000},
          .hard = {0.01, 100'000},
          .logarithmic = true,
          .span = kHistory};
}

ParamOptions directionOptions(std::string help) {
  return {.help = std::move(help) + " 0 is +X, and 90 is +Z.",
          .unit = "°",
          .soft = Range{-180, 180},
          .hard = {-1e6, 1e6},
          .handle = Handle::Direction};
}

ParamOptions choppinessOptions() {
  return {.help =
              "Sideways motion, which sharpens crests: 0 is none, 1 is Gerstner's. Much more "
              "folds the waves over.",
          .soft = Range{0, 2},
          .hard = {0, 10}};
}

ParamOptions seedOptions() {
  return {.help = "Chooses other waves with the same statistics.",
          .soft = Range{0, 100},
          .hard = {-9e15, 9e15}};
}

ParamOptions placeOptions(std::string help, Handle handle) {
  return {.help = std::move(help),
          .unit = "m",
          .soft = Range{-200, 200},
          .hard = {-1e7, 1e7},
          .handle = handle};
}

ParamOptions frameOptions(std::string help) {
  return {.help = std::move(help), .soft = Range{0, 240}, .hard = {-1e9, 1e9}};
}

ParamOptions sharpnessOptions() {
  return {.help = "Peaks the crests and flattens the troughs, at the same height.", .hard = {0, 1}};
}

ParamOptions smallestWaveOptions() {
  return {.help = "Shorter waves are left out. Lowering it adds detail to the same sea.",
          .unit = "m",
          .soft = Range{0.01, 10},
          .hard = {0.01, 1000},
          .logarithmic = true};
}

}  // namespace spindrift

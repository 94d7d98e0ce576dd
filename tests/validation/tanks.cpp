// Cases in a tank whose answers follow from formulas.
#include "tests/validation/trial.h"

namespace spindrift::validation {

Outcome sloshing(const Variation& variation) {
  constexpr double kAmplitude = 0.04, kWavenumber = kPi, kDepth = 1;
  const double omega = std::sqrt(kGravity * kWavenumber * std::tanh(kWavenumber * kDepth));
  Trial trial("sloshing", variation);
  std::vector<Vec2d> gauges, mode, theory;
  for (int i = 0; i < 64; ++i) gauges.emplace_back((i + 0.5) / 32, 0);
  trial.eachFrame(2, [&](double frame, double seconds) {
    const std::vector<double> heights = trial.heights(frame, gauges);
    double sum = 0;
    for (size_t i = 0; i < gauges.size(); ++i)
      sum += heights[i] * std::cos(kWavenumber * gauges[i].x);
    mode.emplace_back(seconds, sum / 32 / kAmplitude);
    theory.emplace_back(seconds, std::cos(omega * seconds));
  });
  const std::vector<Vec2d> peaks = peaksOf(mode);
  const auto periods = static_cast<double>(peaks.size());
  const Vec2d& last = peaks.at(peaks.size() - 1);
  return {{{"Period", 100 * (last.x / periods * omega / kTwoPi - 1), 2, "%"},
           {"Amplitude lost in each period", 100 * (1 - std::pow(last.y / mode[0].y, 1 / periods)),
            3, "%"}},
          "Seconds",
          "Amplitude / first amplitude",
          {{"Simulated", mode}, {"Linear theory", theory, true}}};
}

Outcome volumeKept(const std::string& scene, const Variation& variation) {
  const double poured = scene == "sieve" ? 0.8 * 0.6 * 0.8 : 0.8 * 1.2 * 0.7;
  Trial trial(scene, variation);
  std::vector<Vec2d> own, meshed;
  double ownError = 0, meshedError = 0;
  trial.eachFrame(4, [&](double frame, double seconds) {
    own.emplace_back(seconds, 100 * (trial.liquid(frame)->statistics.volume / poured - 1));
    meshed.emplace_back(seconds, 100 * (trial.meshedVolume(frame) / poured - 1));
    ownError = worse(ownError, own.back().y), meshedError = worse(meshedError, meshed.back().y);
  });
  return {{{"Volume as info gives it, at the worst frame", ownError, 2, "%"},
           {"Volume within a mesh, at the worst frame", meshedError, 2, "%"}},
          "Seconds",
          "Volume's error, %",
          {{"As info gives it", own}, {"Within a mesh", meshed}}};
}

Outcome stillWater(const Variation& variation) {
  constexpr double kLevel = 0.013;
  Trial trial("still_water", variation);
  std::vector<Vec2d> gauges, heights;
  for (int i = 0; i < 50; ++i) gauges.emplace_back(-1.9 + 0.05 * i, -0.25);
  double height = 0, speed = 0;
  trial.eachFrame(6, [&](double frame, double seconds) {
    const auto liquid = trial.liquid(frame);
    double error = 0;
    for (const double top : trial.heights(frame, gauges)) error = worse(error, top - kLevel);
    heights.emplace_back(seconds, 1000 * error);
    height = worse(height, error / liquid->voxelSize);
    for (const Vec3f& velocity : *liquid->particles->attributes.find<Vec3f>(kVelocity)) {
      speed = worse(speed, velocity.length());
    }
  });
  return {{{"Surface from level, at worst", height, 0.05, "cells"},
           {"Fastest particle", 1000 * speed, 5, "mm/s"}},
          "Seconds",
          "Surface from level, mm",
          {{"At the worst gauge", heights}}};
}

Outcome floatingBox(const Variation& variation) {
  constexpr double kHeight = 0.3, kDraft = kHeight * 400 / 1025;
  // What it displaces raises the tank's level.
  constexpr double kRise = kDraft * 0.6 * 0.6 / (2 * 2);
  Trial trial("floating_box", variation);
  std::vector<Vec2d> draft, theory;
  trial.eachFrame(2, [&](double frame, double seconds) {
    draft.emplace_back(seconds, kRise + kHeight / 2 - trial.bodyHeight(frame));
    theory.emplace_back(seconds, kDraft);
  });
  // It still bobs in its own waves, so this is the mean over the second half.
  double sum = 0, count = 0;
  for (size_t i = draft.size() / 2; i < draft.size(); ++i) sum += draft[i].y, ++count;
  return {{{"Draft", (sum / count - kDraft) / trial.liquid(0)->voxelSize, 0.5, "cells"}},
          "Seconds",
          "Draft, m",
          {{"Simulated", draft}, {"Archimedes", theory, true}}};
}

Outcome thinWall(const Variation& variation) {
  Trial trial("thin_wall", variation);
  const double first = trial.liquid(0)->statistics.volume;
  std::vector<Vec2d> walls, backs;
  double particles = 0, wet = 0, volume = 0;
  trial.eachFrame(1, [&](double frame, double seconds) {
    const double wall = 0.3 + 3.6 * std::min(seconds, 1.0);
    const auto liquid = trial.liquid(frame);
    for (const Vec3d& p : liquid->particles->positions) particles += p.x < wall;
    std::vector<Vec2d> gauges;
    for (int cell = 0; 0.05 * (cell + 1) < wall; ++cell) {
      const double x = 0.05 * (cell + 0.5);
      gauges.insert(gauges.end(), {{x, -0.07}, {x, 0.03}});
    }
    for (const double height : trial.heights(frame, gauges)) wet += !std::isnan(height);
    volume = worse(volume, liquid->statistics.volume / first - 1);
    walls.emplace_back(seconds, wall);
    backs.emplace_back(seconds, liquid->particles->bounds().min.x);
  });
  return {{{"Particles behind the wall, over all frames", particles, 0, ""},
           {"Wet gauges behind the wall, over all frames", wet, 0, ""},
           {"Volume, at the worst frame", 100 * volume, 2, "%"}},
          "Seconds",
          "x, m",
          {{"Hindmost particle", backs}, {"Wall", walls, true}}};
}

Outcome frameRates(const Variation& variation) {
  Trial slow("dam_break", variation), fast("dam_break", variation);
  fast.document.fps = 120;
  fast.document.frames[1] *= 5;
  std::vector<Vec2d> slowFront, fastFront;
  double front = 0, volume = 0;
  slow.eachFrame(2, [&](double frame, double seconds) {
    slowFront.emplace_back(seconds, slow.liquid(frame)->particles->bounds().max.x);
    fastFront.emplace_back(seconds, fast.liquid(5 * frame)->particles->bounds().max.x);
    front = worse(front, slowFront.back().y / fastFront.back().y - 1);
    volume = worse(volume, slow.meshedVolume(frame) / fast.meshedVolume(5 * frame) - 1);
  });
  return {{{"Front, at the worst frame", 100 * front, 2, "%"},
           {"Volume within the mesh, at the worst frame", 100 * volume, 2, "%"}},
          "Seconds",
          "Front, m",
          {{"24 fps", slowFront}, {"120 fps", fastFront, true}}};
}

}  // namespace spindrift::validation

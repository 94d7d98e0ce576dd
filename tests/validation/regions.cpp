// Cases of a region in an ocean.
#include "engine/graph/scene_file.h"
#include "engine/pipeline/inspecting/findings.h"
#include "tests/validation/trial.h"

namespace spindrift::validation {
namespace {

double seamsIn(Trial& trial, const std::string& assignment) {
  const Document document = applyAssignment(trial.document, trial.evaluator.registry(), assignment);
  const std::vector<Finding> findings =
      inspectNode(trial.evaluator, {document, document.frames[1]}, {"mesh"}, {.tryFixes = false});
  return static_cast<double>(std::ranges::count(findings, FlawKind::Seam, &Finding::kind));
}

}  // namespace

Outcome regionInSwell(const std::string& node, const Variation& variation) {
  constexpr double kAmplitude = 0.25;
  Trial trial("region_in_swell", variation);
  std::vector<Vec2d> middle, sea, errors;
  double wave = 0, level = 0;
  trial.eachFrame(4, [&](double frame, double seconds) {
    // The zones take a fifth at each side.
    const auto liquid = trial.liquid(frame, node);
    const Vec3d center = liquid->box.center(), core = liquid->box.size() * 0.3;
    std::vector<Vec2d> gauges;
    for (int i = -8; i <= 8; ++i) {
      for (int j = -4; j <= 4; ++j)
        gauges.emplace_back(center.x + core.x * i / 8, center.z + core.z * j / 4);
    }
    const std::vector<double> own = trial.heights(frame, gauges, node);
    const std::vector<double> wanted = trial.heights(frame, gauges, "sea");
    double worst = 0, sum = 0;
    for (size_t i = 0; i < gauges.size(); ++i) {
      worst = worse(worst, own[i] - wanted[i]), sum += own[i] - wanted[i];
    }
    wave = worse(wave, worst / kAmplitude);
    level = worse(level, sum / static_cast<double>(gauges.size()) / liquid->voxelSize);
    middle.emplace_back(seconds, own[own.size() / 2]);
    sea.emplace_back(seconds, wanted[own.size() / 2]);
    errors.emplace_back(seconds, std::abs(worst));
  });
  Outcome outcome{{{"Waves from the ocean's, at the worst place and frame", 100 * wave, 10, "%"},
                   {"Mean level, at the worst frame", level, 0.25, "cells"}},
                  "Seconds",
                  "Height, m",
                  {{"Region's middle", middle}, {"Ocean", sea, true}, {"Worst error", errors}}};
  if (node == "still") {
    outcome.figures.push_back({"Seams found", seamsIn(trial, "water.height_offset=0"), 0, ""});
    outcome.figures.push_back(
        {"Seams missed, of one planted", 1 - seamsIn(trial, "water.height_offset=0.3"), 0, ""});
  }
  return outcome;
}

Outcome waveLeaving(const Variation& variation) {
  Trial trial("wave_leaving", variation);
  std::vector<Vec2d> gauges, incident, reflected;
  for (int i = 0; i < 16; ++i) gauges.emplace_back(3 + i * 0.25, 0);
  double tallest = 0, echo = 0;
  trial.eachFrame(3, [&](double frame, double seconds) {
    const std::vector<double> own = trial.heights(frame, gauges, "short");
    const std::vector<double> free = trial.heights(frame, gauges, "long");
    for (size_t i = 0; i < gauges.size(); ++i) {
      tallest = worse(tallest, free[i]), echo = worse(echo, own[i] - free[i]);
    }
    incident.emplace_back(seconds, free[8]);
    reflected.emplace_back(seconds, own[8] - free[8]);
  });
  return {{{"Reflected, of the tallest wave", 100 * std::abs(echo / tallest), 5, "%"}},
          "Seconds",
          "Height at x = 5 m, m",
          {{"Leaving", incident}, {"Reflected", reflected}}};
}

}  // namespace spindrift::validation

// Cases with laboratory measurements.
#include <fmt/core.h>

#include "tests/validation/trial.h"

namespace spindrift::validation {

Outcome damBreak(const Variation& variation) {
  // Martin and Moyce (1952), figure 3, for the column 2¼ inches wide and then that 1⅛ inches wide.
  const std::vector<Vec2d> measured{{0.832, 1.217}, {1.219, 1.474}, {1.997, 2.292}, {2.547, 2.995},
                                    {3.345, 4.134}, {4.034, 4.944}, {4.418, 5.881}, {5.091, 6.98},
                                    {0.849, 1.245}, {1.212, 1.443}, {1.602, 1.884}, {2.283, 2.689},
                                    {2.95, 3.728},  {3.598, 4.528}, {3.905, 4.999}, {4.592, 5.841},
                                    {4.961, 6.271}, {5.316, 6.717}};
  constexpr double kGateDelay = 0.175;
  Trial trial("dam_break", variation);
  std::vector<Vec2d> surface, particles;
  trial.eachFrame(1, [&](double frame, double seconds) {
    const double time = seconds * std::sqrt(2 * kGravity) + kGateDelay;
    const auto liquid = trial.liquid(frame);
    std::vector<Vec2d> gauges;
    for (int i = 50; i < 900; ++i) gauges.emplace_back(i / 100.0, 0);
    const std::vector<double> heights = trial.heights(frame, gauges);
    double front = 0;
    for (size_t i = 0; i < gauges.size(); ++i) front = std::isnan(heights[i]) ? front : gauges[i].x;
    surface.emplace_back(time, front);
    particles.emplace_back(time, liquid->particles->bounds().max.x);
  });
  const auto errorOf = [&](const std::vector<Vec2d>& front) {
    double error = 0;
    for (const Vec2d& point : measured) error = worse(error, valueAt(front, point.x) / point.y - 1);
    return 100 * error;
  };
  return {{{"Front of the surface, at the worst point", errorOf(surface), 12, "%"},
           {"Furthest particle, at the worst point", errorOf(particles), 12, "%"}},
          "t √(2g/a), with the gate's delay",
          "Front / a",
          {{"Surface", surface},
           {"Martin and Moyce", measured, true},
           {"Furthest particle", particles}}};
}

Outcome spheric(const Variation& variation) {
  const std::vector<Vec2d> gauges{{0.496, 0}, {0.992, 0}, {1.488, 0}, {2.638, 0}};
  Trial trial("spheric", variation);
  std::vector<std::vector<Vec2d>> curves(gauges.size());
  trial.eachFrame(1, [&](double frame, double seconds) {
    const std::vector<double> heights = trial.heights(frame, gauges);
    for (size_t i = 0; i < gauges.size(); ++i) {
      curves[i].emplace_back(seconds, std::isnan(heights[i]) ? 0 : heights[i]);
    }
  });
  Outcome outcome{{}, "Seconds", "Height, m"};
  for (size_t i = 0; i < gauges.size(); ++i) {
    std::vector<Vec2d> measured;
    double sum = 0;
    for (const std::vector<double>& row : referenceRows("spheric2_kleefsman_heights.csv")) {
      if (row[0] > curves[i].back().x) break;
      measured.emplace_back(row[0], row.at(i + 1));
      sum += square(valueAt(curves[i], row[0]) - measured.back().y);
    }
    const std::string name = fmt::format("x = {} m", gauges[i].x);
    const double rms = 100 * std::sqrt(sum / static_cast<double>(measured.size()));
    outcome.figures.push_back({"Gauge at " + name + ", rms", rms, i == 3 ? 3.0 : 6.0, "cm"});
    outcome.series.insert(outcome.series.end(), {{name, curves[i]}, {"", measured, true}});
  }
  return outcome;
}

Outcome solitaryWave(const Variation& variation) {
  // Synolakis's (1987) fit to the highest reach of breaking waves on this beach.
  const double height = 0.28, measured = 1.109 * std::pow(height, 0.582), slope = 1 / 19.85;
  Trial trial("solitary_wave", variation);
  std::vector<Vec2d> gauges{{-21, 0}}, shoreline;
  for (int i = -100; i < 300; ++i) gauges.emplace_back(i / 20.0, 0);
  double crest = 0, runUp = 0;
  trial.eachFrame(4, [&](double frame, double seconds) {
    const std::vector<double> heights = trial.heights(frame, gauges);
    crest = std::max(crest, heights[0]);
    double edge = gauges[1].x;
    for (size_t i = 1; i < gauges.size(); ++i) edge = std::isnan(heights[i]) ? edge : gauges[i].x;
    shoreline.emplace_back(seconds, edge * slope);
    runUp = std::max(runUp, edge * slope);
  });
  std::vector<Vec2d> level;
  for (int second = 0; second <= shoreline.back().x; ++second) level.emplace_back(second, measured);
  return {{{"Height of the wave before the beach", 100 * (crest / height - 1), 10, "%"},
           {"Run-up", 100 * (runUp / measured - 1), 25, "%"}},
          "Seconds",
          "Height of the water's edge, m",
          {{"Simulated", shoreline}, {"Synolakis's run-up", level, true}}};
}

Outcome kramerSphere(const Variation& variation) {
  // Kramer and others (2021) give times in units of 0.76 s. Their sphere is back at the top at
  // these.
  constexpr double kUnit = 0.76, kDrop = 0.09;
  const std::vector<double> measuredTops{1.0343, 2.05, 3.0552};
  Trial trial("kramer_sphere", variation);
  std::vector<Vec2d> heave, measured;
  trial.eachFrame(1, [&](double frame, double seconds) {
    heave.emplace_back(seconds, trial.bodyHeight(frame) / kDrop);
  });
  for (const std::vector<double>& row : referenceRows("kramer_2021_sphere_heave_03D.csv")) {
    if (row[0] * kUnit <= heave.back().x) measured.emplace_back(row[0] * kUnit, row[1]);
  }
  const std::vector<Vec2d> tops = peaksOf(heave);
  double error = tops.empty() ? 1 : 0;
  for (size_t i = 0; i < std::min(tops.size(), measuredTops.size()); ++i) {
    error = worse(error, tops[i].x / (measuredTops[i] * kUnit) - 1);
  }
  return {{{"Period", 100 * error, 5, "%"}},
          "Seconds",
          "Heave / drop",
          {{"Simulated", heave}, {"Kramer and others", measured, true}}};
}

}  // namespace spindrift::validation

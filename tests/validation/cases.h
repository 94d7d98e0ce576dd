// The scenes of assets/validation, each measured against an experiment or a formula. The tests run
// them small, and bench_validation runs them as they are and plots them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/core/math.h"

namespace spindrift::validation {

/// An error, which passes if its size is within the tolerance.
struct Figure {
  std::string name;
  double value, tolerance;
  std::string unit;
};

struct Series {
  std::string name;
  std::vector<Vec2d> points;
  bool isReference = false;  ///< drawn as dots, in the colour of the series before it
};

struct Outcome {
  std::vector<Figure> figures;
  std::string xLabel, yLabel;
  std::vector<Series> series;
};

struct Variation {
  std::vector<std::string> assignments;  ///< as for --set
  double share = 1;                      ///< of the scene's frames
};

struct Case {
  std::string name;
  std::function<Outcome(const Variation&)> run;
  Variation small;
  bool needsData = false;  ///< from ../shared/reference/liquid
};

std::vector<Case> cases();

bool hasReferenceData();

// In experiments.cpp
Outcome damBreak(const Variation& variation);
Outcome spheric(const Variation& variation);
Outcome solitaryWave(const Variation& variation);
Outcome kramerSphere(const Variation& variation);

// In tanks.cpp
Outcome sloshing(const Variation& variation);
Outcome volumeKept(const std::string& scene, const Variation& variation);
Outcome stillWater(const Variation& variation);
Outcome floatingBox(const Variation& variation);
Outcome thinWall(const Variation& variation);
Outcome frameRates(const Variation& variation);

// In regions.cpp
Outcome regionInSwell(const std::string& node, const Variation& variation);
Outcome waveLeaving(const Variation& variation);

}  // namespace spindrift::validation

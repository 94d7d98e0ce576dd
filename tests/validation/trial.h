// A validation scene, and the instruments that read it.
#pragma once

#include "engine/graph/evaluator.h"
#include "engine/nodes/liquids/liquid_kinds.h"
#include "tests/validation/cases.h"

namespace spindrift::validation {

class Trial {
 public:
  Trial(const std::string& scene, const Variation& variation);

  Document document;
  Evaluator evaluator;

  /// Calls `visit(frame, seconds)` on every `step`th frame.
  void eachFrame(int step, const std::function<void(double, double)>& visit) const;

  std::shared_ptr<const Liquid> liquid(double frame, const std::string& node = "tank");

  /// As `probe` gives them: NaN where it is dry.
  std::vector<double> heights(double frame, const std::vector<Vec2d>& gauges,
                              const std::string& node = "tank");

  /// What the mesher finds within the surface, in m³, with cells of half a voxel. It shares no code
  /// with the solver's own measure.
  double meshedVolume(double frame);

  /// Of the middle of the box round the tank's floating bodies.
  double bodyHeight(double frame);
};

/// The rows of numbers in a table of ../shared/reference/liquid, or none if it is absent.
std::vector<std::vector<double>> referenceRows(const std::string& name);

/// Linear between the points, which are in order of x.
double valueAt(const std::vector<Vec2d>& curve, double x);

/// The highest points of each swing above zero that the curve holds whole, from parabolas.
std::vector<Vec2d> peaksOf(const std::vector<Vec2d>& curve);

/// Whichever is further from zero, or NaN if either is.
double worse(double a, double b);

}  // namespace spindrift::validation

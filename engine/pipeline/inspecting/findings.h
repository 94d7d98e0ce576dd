// The inspector: the flaws in a node's result, each traced to a node and a parameter, with a fix.
#pragma once

#include <functional>
#include <span>
#include <string>
#include <vector>

#include "engine/core/math.h"
#include "engine/graph/evaluator.h"
#include "engine/inspect/flaw.h"

namespace spindrift {

/// One cause of one kind of flaw, in however many places it shows.
struct Finding {
  FlawKind kind = FlawKind::Topology;
  Severity severity = Severity::Note;
  double frame = 0;
  Vec3d position{0, 0, 0};  ///< where it is worst
  Box3d bounds;             ///< round that place, for framing it
  size_t places = 1;
  std::string node, param;  ///< to blame; the parameter is empty if none is
  std::string message;
  /// Assignments as `--set` takes them, which were tried and removed the flaw. Empty if none did.
  std::vector<std::string> fix;

  std::string source;          ///< the node that made the flawed surface
  double weight = 1;           ///< as in Flaw
  std::vector<double> frames;  ///< on which it was found; `frame` is the worst of them
};

struct InspectOptions {
  /// Without this, findings have no fix, and blame rests on provenance and measurement alone.
  bool tryFixes = true;
};

/// Inspects a mesh, a surface or an ocean at the request's frame. Findings come worst first.
/// Throws an Error or Cancelled.
std::vector<Finding> inspectNode(Evaluator& evaluator, const Request& request, const Link& link,
                                 const InspectOptions& options = {});

/// The same over many frames, with each cause listed once. Fixes are tried where it is worst.
/// `onFrame` is told the index of each frame before it is inspected.
std::vector<Finding> inspectFrames(Evaluator& evaluator, const Request& request, const Link& link,
                                   std::span<const double> frames, const InspectOptions& options,
                                   const std::function<void(size_t)>& onFrame = {});

/// The document with a finding's fix applied.
Document withFix(Document document, const Registry& registry, const Finding& finding);

}  // namespace spindrift

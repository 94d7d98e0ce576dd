// Simulations that are too slow to wait for, as the editor runs them in the background.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/graph/evaluator.h"

namespace spindrift {

/// Those that some nodes need, each after any that feed it, and last their clip libraries. Floating
/// bodies and wakes keep up with playback, and are not among them.
std::vector<std::string> slowSimulations(const Document& document, const Registry& registry,
                                         std::span<const std::string> nodes);

/// Whether each of those nodes can give the request's frame without stepping.
bool areSimulated(Evaluator& evaluator, const Request& request, std::span<const std::string> nodes);

/// Those of the nodes that cannot, and any of them that those feed.
std::vector<std::string> unsimulated(Evaluator& evaluator, const Request& request,
                                     std::span<const std::string> nodes);

/// With those nodes giving nothing, to show the rest of the shot meanwhile. Trees stand still.
Document withoutNodes(Document document, std::span<const std::string> nodes);

struct FrameFigures {
  std::optional<double> seconds;  ///< that the step took, if it was not cached
  std::optional<double> volume;   ///< of a liquid, m³
  std::optional<double> particles;

  bool operator==(const FrameFigures&) const = default;
};

/// Steps to the request's frame, keeps that on disk if it can, and evaluates it.
FrameFigures simulateFrame(Evaluator& evaluator, const Request& request, const std::string& node);

}  // namespace spindrift

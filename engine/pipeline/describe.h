// What a file or a node's result holds, for `info` and the editor's read-out.
#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <variant>
#include <vector>

#include "engine/core/math.h"
#include "engine/graph/evaluator.h"

namespace spindrift {

struct Fact {
  std::string key;    ///< in JSON: "hs"
  std::string label;  ///< for people: "Hs"
  std::variant<std::string, int64_t, double, std::vector<double>, std::vector<std::string>, Box3d>
      value;
  std::string unit;

  /// The value with its unit, for people.
  std::string text() const;
};

/// The first fact is always "kind".
using Description = std::vector<Fact>;

/// Evaluates the node. Throws an Error or Cancelled. `brief` estimates what would be slow to
/// measure.
Description describeNode(Evaluator& evaluator, const Request& request, const Link& link,
                         bool brief = false);

/// For a node that is kept on disk: whether its entry is current, and if it is stale, why. It
/// computes nothing. It is empty for other nodes, and without a disk cache.
Description describeCache(Evaluator& evaluator, const Request& request, const Link& link);

/// Describes a scene, a mesh, a volume or a buoy's spectra. Throws an Error.
Description describeFile(const std::filesystem::path& path, const Registry& registry);

}  // namespace spindrift

// The scenes that wedges make of one.
#pragma once

#include "engine/pipeline/wedge.h"

namespace spindrift {

/// A scene, or one of the scenes of a wedge.
struct Variant {
  Document document;
  std::string label;  ///< "wind_speed-8", fit for a file's name; empty outside a wedge
  /// What the output nodes' paths start from. A frozen scene has moved, and they have not.
  std::filesystem::path outputFolder;
};

/// The scene once for each combination of the wedges' values. Throws an Error.
std::vector<Variant> variantsOf(const Document& document, const Registry& registry,
                                std::span<const Wedge> wedges);

}  // namespace spindrift

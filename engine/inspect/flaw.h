// A flaw that was measured in a mesh or a field. It knows slots, and nothing of nodes.
#pragma once

#include <string_view>

namespace spindrift {

enum class FlawKind {
  Seam,          ///< a step or crease where a region meets the ocean
  Undersampled,  ///< waves or features finer than the cells that carry them
  Fold,          ///< chop that overturns the surface
  ThinSheet,     ///< sheets and holes near one cell thick
  Debris,        ///< tiny separate pieces and enclosed bubbles
  Clipped,       ///< a volume cut flat by its bounds, or too narrow a band for its operator
  BadField,      ///< values that are not finite, or far from a distance
  StairStep,     ///< a coarse volume's voxels showing in the normals
  Flicker,       ///< surface that moves between frames against its own velocity
  Topology,      ///< open, non-manifold, flipped or degenerate faces
};

/// Worst first.
enum class Severity { Error, Warning, Note };

/// As the command line prints them: "thin-sheet", "warning".
std::string_view nameOf(FlawKind kind);
std::string_view nameOf(Severity severity);

}  // namespace spindrift

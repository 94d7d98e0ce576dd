// A flaw that was measured in a mesh or a field. It knows slots, and nothing of nodes.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/core/math.h"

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

/// What was measured. Each belongs to one kind, and says what `measured` and `wanted` hold.
enum class Symptom {
  LevelStep,    ///< metres by which a region lies above the sea; and 0
  WaveStep,     ///< the blend zone's width; and one over which its waves would meet the sea's
  LostWaves,    ///< the cell's width; and one that carries the waves
  LostPart,     ///< a part's thickness; and one that the cells would carry
  CoarsePart,   ///< likewise
  Overturned,   ///< the fold at its worst; and one that is safe
  Sheet,        ///< its thickness; and one that the cells would carry
  Gap,          ///< likewise
  Speck,        ///< the width of the largest; and one that the cells would carry
  Bubble,       ///< likewise
  CutFlat,      ///< the area of the cut
  NarrowBand,   ///< the band; and what the operators read
  NotFinite,    ///< how many values
  NotDistance,  ///< the field's slope; and its voxel's size
  Facets,       ///< the voxel's size; and one that would not show
  Terraces,     ///< the voxel's size; and the radius of a blur that would hide them
  Slip,         ///< metres missed in a frame; and the multiple of its velocity that fits, or 0
  OpenEdges,    ///< how many
  BadFaces,     ///< how many
};

FlawKind kindOf(Symptom symptom);

/// An operation that could have made a part thin or small.
struct Suspect {
  int slot = 0;
  double growth = 0;  ///< by which its water must grow on each side, in its own units
  int axis = -1;      ///< of its own, across which the part is thin; -1 if it is small all round
};

struct Flaw {
  Symptom symptom = Symptom::BadFaces;
  Severity severity = Severity::Warning;
  int slot = 0;  ///< that made the flawed surface
  /// How many times the threshold of a warning was measured. It ranks flaws of one severity.
  double weight = 1;
  double measured = 0, wanted = 0;
  std::string text;  ///< what is wrong, in a clause for people

  Vec3d position{0, 0, 0};  ///< where it is worst
  Box3d bounds;             ///< round that place: a crop of this much shows it
  size_t places = 1;

  bool voxelsLimit = false;  ///< a part is too small for its own voxels, and not just the cells
  std::vector<Suspect> suspects;  ///< likeliest first
  /// For a fold: the ocean's rest positions where it is worst, with their cut-offs as z.
  std::vector<Vec3d> rests;

  FlawKind kind() const { return kindOf(symptom); }
};

/// "3.2 cm", "14 m".
std::string lengthText(double metres);

/// As the command line prints them: "thin-sheet", "warning".
std::string_view nameOf(FlawKind kind);
std::string_view nameOf(Severity severity);

}  // namespace spindrift

// An ocean's own short waves as tiling maps, and the coordinates that lay them on its mesh.
//
// The ocean never repeats, but each of its cascades does, in coordinates that are turned and slowly
// warped. So there is a map for each octave of each cascade, and a point of a mesh has a place in
// each map and a weight for it: how much of that octave the mesh left out there.
#pragma once

#include <string>

#include "engine/geometry/mesh.h"
#include "engine/ocean/ocean.h"

namespace spindrift {

/// The longer or the shorter half of a cascade's waves.
struct Octave {
  const WeightedCascade* cascade;
  bool longer;
  float shortest;  ///< wavelength in metres
};

/// Those that a cut-off of `threshold` metres leaves out, in whole or in part. The finest come
/// first, so an octave's number does not depend on the threshold. They point into the ocean.
std::vector<Octave> octavesUnder(const Ocean& ocean, double threshold);

/// Of both the map and the attribute: "octave0".
std::string octaveName(size_t index);

/// Displacement in metres along the world's axes, `size` texels square, as a picture: top row
/// first, with (u, v) = (0, 0) at the bottom left corner.
std::vector<Vec3f> octaveMap(const Octave& octave, double time, int size);

/// Gives the mesh (u, v, weight) for each octave. The weight is 0 where no ocean made the point.
void addOctaveCoordinates(Mesh& mesh, const Ocean& ocean, double threshold, double time,
                          const Progress& progress = {});

}  // namespace spindrift

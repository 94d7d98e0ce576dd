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

/// Where a mesh's points lie in one octave's map after another. It keeps a reference to the mesh.
class OctaveCoordinates {
 public:
  OctaveCoordinates(const Mesh& mesh, double time) : mesh_(mesh), time_(time) {}

  /// The two octaves of a cascade share their places, so the second in a row costs little.
  void choose(const Octave& octave);

  std::vector<Vec2f> places;
  std::vector<float> weights;  ///< 0 where no ocean made the point

 private:
  const Mesh& mesh_;
  double time_;
  const WeightedCascade* placed_ = nullptr;
};

/// Gives the mesh (u, v, weight) for each octave.
void addOctaveCoordinates(Mesh& mesh, const Ocean& ocean, double threshold, double time,
                          const Progress& progress = {});

}  // namespace spindrift

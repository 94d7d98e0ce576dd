// Meshes coloured by what was measured on them, in place of light on water.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "engine/geometry/mesh.h"
#include "engine/render/diagram/legend.h"

namespace spindrift {

/// How a coat's values become colours. Each has a shader in shaders/diagram/.
enum class Ink {
  Clay,      ///< plain grey; it needs no values
  Colours,   ///< they are linear colours
  Scale,     ///< x is a number on the legend's scale
  Arrows,    ///< a vector's length is on the scale, and arrows show where it points
  Contours,  ///< x is on the scale, with iso-lines and no shading
  Zebra,     ///< a mirror under a striped sky; it needs no values
  Caustics,  ///< they are normals, which refract the sun onto a floor
};

/// A value that is not finite is drawn in this, whatever the ink.
inline constexpr Vec3f kNotFiniteColour(1, 0, 1);

/// An unchanged pair of pointers means that nothing needs uploading again.
struct Coat {
  std::shared_ptr<const Mesh> mesh;
  Ink ink = Ink::Clay;
  std::shared_ptr<const std::vector<Vec3f>> values;  ///< one for each point
};

struct Diagram {
  /// A rectangle across an axis. Clay on the camera's side of its plane is cut away.
  struct Section {
    int axis = 2;
    Box3d box;
  };

  std::vector<Coat> coats;
  Legend legend;
  std::optional<Section> section;
  double contourStep = 1;
  double stripes = 1;  ///< dark bands from the horizon to the zenith
  /// The caustics' floor lies `depth` metres under `level`. It is drawn moved back along the sun's
  /// ray to that level, so that each mark lies at the water that made it.
  double level = 0, depth = 1;
};

}  // namespace spindrift

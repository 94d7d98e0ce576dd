// A surface: an immutable signed-distance expression of coarse operations, negative in the water.
// It holds for all time; field.h binds it to one.
//
// A slot is an operation's index in pre-order: the root is 0, and each operation is followed by the
// slots of its operands, in order. Meshes record slots, never node names.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <variant>
#include <vector>

#include "engine/core/math.h"

namespace spindrift {

template <class T>
struct Raster;
struct Ocean;
struct RegionSurvey;
class LevelSet;

struct Sphere {
  Vec3d center{0, 0, 0};
  double radius = 1;
  Vec3d velocity{0, 0, 0};  ///< of its centre
  double growth = 0;        ///< of its radius, in m/s
};

/// A box along the world's axes.
struct Cuboid {
  Vec3d center{0, 0, 0};
  Vec3d size{1, 1, 1};
  Vec3d velocity{0, 0, 0};  ///< of its centre
  Vec3d growth{0, 0, 0};    ///< of its size, in m/s

  Box3d box() const { return {center - size / 2, center + size / 2}; }
};

/// Water wherever any operand has it. Operands within `smoothing` metres of each other are joined
/// by a fillet, which reads their distances that far out.
struct Union {
  double smoothing = 0;
};

/// Water wherever every operand has it.
struct Intersection {
  double smoothing = 0;
};

/// Water where the first operand has it and no other does.
struct Difference {
  double smoothing = 0;
};

/// How strongly an operation acts from place to place: the product of whichever of these it has,
/// kept between 0 and 1.
struct Steering {
  std::shared_ptr<const Raster<float>> mask;
  std::string attribute;  ///< of the operand

  bool varies() const { return mask || !attribute.empty(); }
};

/// Its operand, grown by `distance` metres.
struct Offset {
  double distance = 0;
  double growth = 0;  ///< of the distance, in m/s
  Steering steering;
};

/// Its operand under an affine matrix, which keeps verticals upright if the operand is unbounded.
struct Transform {
  Mat4d worldFromOperand;
  Mat4d rate{0.0};  ///< the matrix's derivative in time
};

/// Its bounded operand, blurred by a Gaussian whose deviation is `radius` metres.
struct Smooth {
  double radius = 0;
  double voxelSize = 0;
  Steering steering;
  /// The result. It is null if the operand holds an ocean, and is then made for each time.
  std::shared_ptr<const LevelSet> levelSet;
};

/// Its bounded operand as true distances, out to `band` metres on each side.
struct Redistance {
  double voxelSize = 0;
  double band = 0;
  std::shared_ptr<const LevelSet> levelSet;  ///< as in Smooth
};

/// The first operand, an ocean or another blend, with the others stitched into it. Later regions
/// lie over earlier ones. See blend.h.
struct Blend {
  double width = 0;          ///< of the blend zone in metres; 0 suits it to each region
  double heightOffset = 0;   ///< metres by which the regions are raised
  bool matchLevel = false;   ///< whether each is first brought to the sea's level round it
  double bandThreshold = 0;  ///< the wavelength below which regions lack waves; 0 goes by voxels
  /// One for each region. It is null if the region holds an ocean, and is then made for each time.
  std::vector<std::shared_ptr<const RegionSurvey>> surveys;
};

/// No expression has more slots. One that reuses its parts can double with every node.
inline constexpr int kMostSlots = 10'000;

struct Surface {
  using Operation = std::variant<Union, std::shared_ptr<const Ocean>, Sphere, Cuboid,
                                 std::shared_ptr<const LevelSet>, Intersection, Difference, Offset,
                                 Transform, Smooth, Redistance, Blend>;
  using Operands = std::vector<std::shared_ptr<const Surface>>;

  Operation operation;
  Operands operands;

  int slotCount() const;

  /// The memory that the surface keeps alive, counting shared parts once.
  size_t bytes() const;
};

/// The water below an ocean's top, as one slot.
Surface oceanSurface(std::shared_ptr<const Ocean> ocean);

/// Throws an Error if there would be more than kMostSlots.
Surface compose(Surface::Operation operation, Surface::Operands operands);
Surface unionOf(Surface::Operands surfaces);

/// Visits every operation, in the order of their slots.
void forEachOperation(const Surface& surface,
                      const std::function<void(const Surface::Operation&)>& visit);

/// The volume that an operation is or has resampled its operand into, or null.
const LevelSet* levelSetIn(const Surface::Operation& operation);

/// Whether any operation is an ocean, so that the surface changes with time.
bool holdsOcean(const Surface& surface);

/// The box round a sphere or a cuboid, and nothing for any other operation.
std::optional<Box3d> shapeBounds(const Surface::Operation& operation);

/// A box round the water, or nothing if the surface is unbounded. With no water it is empty.
std::optional<Box3d> boundsOf(const Surface& surface);

/// A cell size in metres that shows a surface's bounded parts well at a modest cost: a volume's
/// own voxel size, or a few dozen cells across a shape.
double naturalVoxelSize(const Surface& surface);

/// A surface's oceans, which a viewport can draw itself, and its bounded parts.
struct SurfaceParts {
  std::vector<std::shared_ptr<const Ocean>> oceans;
  /// Whether the surface is no more than the union of the oceans and the remainder.
  bool separable = true;
  /// Null if there is none, or if it is not separable. An empty union stands for each ocean, so
  /// slots keep their numbers.
  std::shared_ptr<const Surface> remainder;
  Box3d solids;  ///< round whatever is joined to the oceans, cut from them or blended into them
};

SurfaceParts splitOceans(const Surface& surface);

}  // namespace spindrift

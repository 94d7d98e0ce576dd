// A surface: an immutable signed-distance expression of coarse operations, negative in the water.
// It holds for all time; field.h binds it to one.
//
// A slot is an operation's index in pre-order: the root is 0, and each operation is followed by the
// slots of its operands, in order. Meshes record slots, never node names.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <variant>
#include <vector>

#include "engine/core/math.h"

namespace spindrift {

struct Ocean;
class LevelSet;

struct Sphere {
  Vec3d center{0, 0, 0};
  double radius = 1;
};

/// A box along the world's axes.
struct Cuboid {
  Vec3d center{0, 0, 0};
  Vec3d size{1, 1, 1};

  Box3d box() const { return {center - size / 2, center + size / 2}; }
};

/// Water wherever any operand has it.
struct Union {};

/// No expression has more slots. One that reuses its parts can double with every node.
inline constexpr int kMostSlots = 10'000;

struct Surface {
  using Operation = std::variant<Union, std::shared_ptr<const Ocean>, Sphere, Cuboid,
                                 std::shared_ptr<const LevelSet>>;

  Operation operation;
  std::vector<std::shared_ptr<const Surface>> operands;

  int slotCount() const;

  /// The memory that the surface keeps alive, counting shared parts once.
  size_t bytes() const;
};

/// The water below an ocean's top, as one slot.
Surface oceanSurface(std::shared_ptr<const Ocean> ocean);

/// Throws an Error if there would be more than kMostSlots.
Surface unionOf(std::vector<std::shared_ptr<const Surface>> surfaces);

/// Visits every operation, in the order of their slots.
void forEachOperation(const Surface& surface,
                      const std::function<void(const Surface::Operation&)>& visit);

/// The box round a sphere or a cuboid, and nothing for any other operation.
std::optional<Box3d> shapeBounds(const Surface::Operation& operation);

/// A box round the water, or nothing if the surface is unbounded. With no water it is empty.
std::optional<Box3d> boundsOf(const Surface& surface);

/// A cell size in metres that shows a surface's bounded parts well at a modest cost: a volume's
/// own voxel size, or a few dozen cells across a shape.
double naturalVoxelSize(const Surface& surface);

/// A surface as the union of oceans, which a viewport draws itself, and a bounded remainder.
struct SurfaceParts {
  std::vector<std::shared_ptr<const Ocean>> oceans;
  /// Null if there is none. An empty union stands for each ocean, so slots keep their numbers.
  std::shared_ptr<const Surface> remainder;
};

SurfaceParts splitOceans(const Surface& surface);

}  // namespace spindrift

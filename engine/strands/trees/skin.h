// A mesh that is bound to curves, and deformed with them by dual quaternions (Kavan and others,
// 2008).
#pragma once

#include <span>

#include "engine/core/progress.h"
#include "engine/strands/skeleton.h"

namespace spindrift {

/// int32_t: the curve that a point of a skin is bound to.
inline constexpr std::string_view kLimb = "limb";

/// The bark and the leaves, at one level of detail.
struct SkinLevel {
  /// As shaders/trees/draw.vert reads it.
  struct Vertex {
    Vec3f position;  ///< from the skin's origin
    float blend;     ///< the second bone's share
    Vec3f normal;
    float flutter;  ///< metres from its leaf's stalk; 0 on bark
    Vec3f color;
    float phase;                 ///< of its leaf's flutter, in turns
    std::array<float, 2> bones;  ///< as indices of `bones`
    float isLeaf, spare = 0;
  };

  std::vector<Vertex> vertices;
  std::vector<Triangle> triangles;
  std::vector<int32_t> bones;  ///< the segments that it follows, rising
  double detail = 0;           ///< metres: the size of a leaf, or of the least that it shows
};

struct Skin {
  /// The first is the mesh itself. Each other has a quarter of the leaves, at twice the size, on
  /// fewer and plainer limbs.
  std::vector<SkinLevel> levels;
  std::shared_ptr<const Mesh> mesh;
  Vec3d origin{0, 0, 0};  ///< the skeleton's first root
  Box3d bounds;           ///< from that, at rest

  size_t bytes() const;
};

/// With the mesh as its skin. Each small, loose piece is a leaf: it is bound whole, and its area
/// catches the wind. Throws an Error if there are no faces or no segments.
Strands bound(const Skeleton& skeleton, std::shared_ptr<const Mesh> mesh,
              const Progress& progress = {});

/// A rigid motion, from the skin's origin.
struct DualQuaternion {
  Imath::Quatf real, dual{0, 0, 0, 0};
};

/// That of a segment which has turned by `rotation`, and whose end has moved by `offset`.
DualQuaternion boneOf(const Vec3f& restEnd, const Vec3f& offset, const Imath::Quatf& rotation);

/// Those of a level's bones, in a pose.
std::vector<DualQuaternion> bonesOf(const Strands& strands, const SkinLevel& level);

/// As the vertex shader does it. Positions are from the skin's origin.
Mesh deformed(const SkinLevel& level, std::span<const DualQuaternion> bones,
              const Flutter& flutter);

/// The posed skin, with the mesh's own attributes, velocities and kLimb; or with no skin, the
/// curves.
Mesh meshOf(const Strands& strands);

}  // namespace spindrift

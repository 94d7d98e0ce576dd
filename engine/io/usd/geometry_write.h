// Meshes, curves, particles, transforms and cameras as USD's prims. Each function samples its
// prim's frame, and takes positions from `origin`, since USD's points are floats.
#pragma once

#include "engine/geometry/camera.h"
#include "engine/geometry/mesh.h"
#include "engine/io/usd/layer.h"

namespace spindrift {

struct UsdGeometryStyle {
  Vec3d origin{0, 0, 0};
  bool isMesh = false;       ///< even if it has no faces
  bool tubes = false;        ///< curves are round, and not ribbons that face along their normals
  std::string_view omitted;  ///< if given, attributes whose names start so are left out
};

/// Makes the prim a Mesh, BasisCurves or Points, by what the mesh holds. Attributes that USD has no
/// place for become primvars. With no points at all, the prim keeps the type that it has.
void writeGeometry(const UsdPrim& prim, const Mesh& mesh, const UsdGeometryStyle& style);

/// Rounded outward.
void writeExtent(const UsdPrim& prim, const Box3d& bounds);

/// As a translation and a turn, which unlike a matrix stay rigid between frames.
void writeRigidMotion(const UsdPrim& prim, const Mat4d& matrix, const Vec3d& origin);

void writeCamera(const UsdPrim& prim, const Camera& camera, const Vec3d& origin);

}  // namespace spindrift

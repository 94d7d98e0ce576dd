// A mesh in the card's memory.
#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "engine/gpu/program.h"
#include "engine/render/pacer.h"
#include "engine/render/stage.h"

namespace spindrift {

class GpuMesh {
 public:
  /// If there are `values`, shaders get them in place of what the material would give.
  GpuMesh(std::shared_ptr<const Mesh> mesh, Material material, const Progress& progress,
          std::span<const Vec3f> values = {});

  const std::shared_ptr<const Mesh>& mesh() const { return mesh_; }
  Material material() const { return material_; }

  /// A solid is ground if it is a broad sheet that faces up, and otherwise a prop.
  bool isGround() const { return isGround_; }

  /// Round it; and for a solid, round all of it but any ground under y = 0.
  const Box3d& bounds() const { return bounds_; }
  const Box3d& exposed() const { return exposed_; }

  /// Draws the parts whose bounds are wanted, with a program that takes positions from `eye` as
  /// shaders/surface/mesh.vert does.
  void draw(const Program& program, const Vec3d& eye,
            const std::function<bool(const Box3d&)>& wanted, Pacer& pacer) const;

 private:
  std::shared_ptr<const Mesh> mesh_;
  Material material_;
  bool isGround_ = false;
  Box3d bounds_, exposed_;
  std::vector<Box3d> chunks_;  ///< the bounds of each run of triangles
  Buffer vertices_, indices_;
  VertexArray layout_;
};

}  // namespace spindrift

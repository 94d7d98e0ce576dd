// A mesh in the card's memory.
#pragma once

#include <memory>
#include <vector>

#include "engine/geometry/mesh.h"
#include "engine/render/pacer.h"
#include "engine/render/viewpoint.h"

namespace spindrift {

class GpuMesh {
 public:
  GpuMesh(std::shared_ptr<const Mesh> mesh, const Progress& progress);

  const std::shared_ptr<const Mesh>& mesh() const { return mesh_; }

  /// Draws what may be in view, with a program that starts with shaders/surface/mesh.vert.
  void draw(const Program& program, const Viewpoint& view, Pacer& pacer) const;

 private:
  std::shared_ptr<const Mesh> mesh_;
  std::vector<Box3d> chunks_;  ///< the bounds of each run of triangles
  Buffer vertices_, indices_;
  VertexArray layout_;
};

}  // namespace spindrift

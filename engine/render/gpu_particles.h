// A mesh with no faces in the card's memory.
#pragma once

#include <memory>

#include "engine/geometry/mesh.h"
#include "engine/gpu/program.h"
#include "engine/render/pacer.h"

namespace spindrift {

/// Whitewater is blended over the finished picture. Any other particles are solid beads, in their
/// own kColor or else by their speed.
class GpuParticles {
 public:
  GpuParticles(std::shared_ptr<const Mesh> mesh, const Progress& progress);

  const std::shared_ptr<const Mesh>& mesh() const { return mesh_; }
  bool isWhitewater() const { return isWhitewater_; }

  /// With a program that reads shaders/particles/particle.glsl.
  void draw(const Program& program, const Vec3d& eye, Pacer& pacer) const;

 private:
  std::shared_ptr<const Mesh> mesh_;
  bool isWhitewater_;
  Vec3d middle_;
  Buffer vertices_;
  VertexArray layout_;
};

/// From deep blue at rest, through turquoise at 2 m/s, to white from 6 m/s. The scale is fixed, so
/// that frames can be compared.
Vec3f speedColour(float speed);

}  // namespace spindrift

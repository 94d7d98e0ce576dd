// Coats in the card's memory, kept from one picture to the next.
#pragma once

#include <list>
#include <span>

#include "engine/render/diagram/diagram.h"
#include "engine/render/gpu_mesh.h"

namespace spindrift {

class CoatStore {
 public:
  /// Uploads what is new, and frees what is gone.
  void update(std::span<const Coat> coats, const Progress& progress);

  /// As GpuMesh::draw(), for a coat of the last update.
  void draw(const Coat& coat, const Program& program, const Vec3d& eye,
            const std::function<bool(const Box3d&)>& wanted, Pacer& pacer) const;

 private:
  struct Kept {
    Coat coat;
    GpuMesh gpu;
  };

  std::list<Kept>::const_iterator find(const Coat& coat) const;

  std::list<Kept> kept_;
};

}  // namespace spindrift

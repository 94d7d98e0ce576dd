// Maps of the solids, from which the water and the solids themselves are shaded.
#pragma once

#include <string>
#include <vector>

#include "engine/geometry/raster.h"
#include "engine/render/gpu_mesh.h"
#include "engine/render/solids/parallel_view.h"
#include "engine/render/viewpoint.h"

namespace spindrift {

/// Ground and props have shadow maps of their own, so that a canoe beside an island still has a
/// sharp shadow, and the island's is not drawn again when the canoe moves.
class SolidMaps {
 public:
  /// Redraws the maps whose meshes or sun have changed. Basins matter only at sea.
  void update(const std::vector<const GpuMesh*>& solids, const Vec3d& toSun, const Viewpoint& view,
              bool atSea, Pacer& pacer);

  /// The macros that a shader needs in order to read them.
  std::string features() const;

  /// Round the props whose hollows the sea is kept out of.
  const Box3d& basinBounds() const { return basinBounds_; }

  /// Sets the uniforms, and binds the textures, of shaders/solids/ and shading/shallows.glsl.
  void apply(const Program& program, const Viewpoint& view) const;

 private:
  using Meshes = std::vector<const GpuMesh*>;
  using Contents = std::vector<std::shared_ptr<const Mesh>>;

  struct Map : ParallelView {
    Texture color, depth;
    Framebuffer target;
    Contents contents;
    Vec3d from{0, 0, 0};  ///< the direction that it was drawn from
  };

  void draw(Map& map, const Meshes& meshes, const Box3d& box, const Vec3d& from, Pacer& pacer);
  void findBasins(const Meshes& props, const Box3d& box);

  Programs programs_;
  Map ground_, groundShadow_, propShadow_;
  bool hasGround_ = false, hasProps_ = false;
  Box3d land_, props_, basinBounds_;
  Contents basinContents_;
  RasterFrame spillFrame_;
  Texture spill_;
};

}  // namespace spindrift

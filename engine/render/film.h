// The pictures that are drawn into, and the way from linear light to a display.
#pragma once

#include <memory>
#include <vector>

#include "engine/geometry/camera.h"
#include "engine/gpu/program.h"
#include "engine/render/image_plane.h"
#include "engine/render/picture.h"

namespace spindrift {

/// Drawing is deferred. Surfaces first record what each pixel sees, and mark it in the stencil;
/// then each pixel is shaded once, however small and many the triangles were.
class Film {
 public:
  Film();
  ~Film();

  /// How light becomes a displayed colour. The curve and the glare are left out of linear light.
  struct Stock {
    double exposure = 0;  ///< stops
    bool filmic = false;  ///< with a tone curve
    bool glare = false;   ///< of a lens, which is worth its cost in a still
  };

  /// Starts a black picture. Throws an Error if it is too large for the card or for memory.
  void start(const Vec2i& shadedSize, const Vec2i& fullSize, const Stock& stock);

  /// Clears what the last sample saw.
  void startSample() const;

  /// Solids are recorded apart from water, which shows them through itself. Only meshes of water
  /// record normals.
  void targetSolids();
  void targetSurfaces() const;
  void targetNormalsToo() const;

  /// Makes the light the target, and binds the textures of shaders/surface/seen.glsl.
  void targetLight() const;

  /// Shows an image plane over the displayed picture of a camera, or with none, stops.
  void overlay(const std::shared_ptr<const ImagePlane>& plane, const Camera& camera);

  /// Makes the mattes and depth the target.
  void targetPasses(bool clear);
  std::vector<float> readPasses() const;

  Picture develop(bool fullSize);
  std::vector<float> readLinear();

 private:
  struct Targets;
  struct Print {
    Texture texture;
    Framebuffer target;
  };

  void print(Print& onto, const TextureShape& shape, bool forDisplay) const;

  std::unique_ptr<Targets> targets_;
  Print display_;
  Program plain_, still_;
  Programs programs_;
  std::shared_ptr<const ImagePlane> plane_;
  Texture plate_;
  Vec2f platesAcross_{1, 1};
  Vec2i fullSize_{0, 0};
  Stock stock_;
};

}  // namespace spindrift

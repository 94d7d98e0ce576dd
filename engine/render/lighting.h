// The sun, the sky and the water's colour, made from a Look.
#pragma once

#include <optional>

#include "engine/gpu/program.h"
#include "engine/render/look.h"
#include "engine/render/panorama.h"

namespace spindrift {

class Lighting {
 public:
  Lighting();

  /// Draws the map of the sky that surfaces reflect, unless the look is the same as before.
  void update(const Look& look);

  /// Sets the uniforms, and binds the textures, of shaders/sky/light.glsl.
  void apply(const Program& program) const;

  Vec3d toSun() const { return toSun_; }

  /// The macros that a shader needs in order to draw the sky.
  std::string_view features() const { return panorama_ ? " PANORAMA" : ""; }

 private:
  void applyLook(const Program& program, const Look& look) const;

  Texture noise_, skyMap_;
  Framebuffer skyTarget_;
  Programs programs_;
  std::optional<Panorama> panorama_;
  Vec3d toSun_{0, 1, 0};
  Vec3f sunlight_{0, 0, 0};
  std::optional<Look> look_;
  Vec3f skyLight_{0, 0, 0};
};

}  // namespace spindrift

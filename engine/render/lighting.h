// The sun, the sky and the water's colour, made from a Look.
#pragma once

#include <optional>

#include "engine/gpu/program.h"
#include "engine/render/look.h"

namespace spindrift {

class Lighting {
 public:
  Lighting();

  /// Draws the map of the sky that surfaces reflect, unless the look is the same as before.
  void update(const Look& look);

  /// Sets the uniforms, and binds the textures, of shaders/sky/light.glsl.
  void apply(const Program& program) const;

 private:
  void applyLook(const Program& program, const Look& look) const;

  Texture noise_, skyMap_;
  Framebuffer skyTarget_;
  Program drawMap_;
  std::optional<Look> look_;
  Vec3f skyLight_{0, 0, 0};
};

}  // namespace spindrift

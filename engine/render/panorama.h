// A photographed sky, parted into its sun and the rest.
#pragma once

#include "engine/gpu/program.h"
#include "engine/render/look.h"

namespace spindrift {

/// A sun that was left in the picture would be reflected as a blur, and cast no shadow.
class Panorama {
 public:
  explicit Panorama(std::shared_ptr<const Image> image);

  const std::shared_ptr<const Image>& image() const { return image_; }

  /// Of the brightest spot above the horizon, in degrees as in a Look, before any turn.
  double sunDirection() const { return sunDirection_; }
  double sunElevation() const { return sunElevation_; }

  /// The irradiance that was taken out of that spot. It is 0 under an overcast sky.
  Vec3f sunlight() const { return sunlight_; }

  /// Sets the uniforms, and binds the texture, of shaders/sky/sky.glsl.
  void apply(const Program& program, const Look& look) const;

 private:
  void takeOutSun(Image& sky);

  std::shared_ptr<const Image> image_;
  Texture texture_;
  double sunDirection_ = 0, sunElevation_ = 0;
  Vec3f sunlight_{0, 0, 0}, horizon_{0, 0, 0};
};

}  // namespace spindrift

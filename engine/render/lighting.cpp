#include "engine/render/lighting.h"

#include <vector>

#include "engine/render/noise_texture.h"

namespace spindrift {
namespace {

constexpr int kSkyMapSize = 256;  // Shaders know it as kSkyMapSize.
constexpr int kSkyMapLevels = 7;
constexpr GLuint kNoiseUnit = 0, kSkyMapUnit = 1;

/// Optical depths straight up: Rayleigh's for red, green and blue, and a clear day's haze.
constexpr Vec3f kAirDepth(0.053F, 0.110F, 0.232F);
constexpr float kHazeDepth = 0.022F;

/// Sunlight above the air, in units that expose a day at sea well at 0 stops. It is as much bluer
/// than white as the air of a high sun makes it redder.
constexpr Vec3f kSunlight(7.4F, 8.0F, 9.2F);

Vec3f sunlightAtSea(const Look& look) {
  const double rise = std::max(std::sin(radians(look.sunElevation)), 0.0);
  const double airMass = 1 / (rise + 0.025 * std::exp(-11 * rise));  // Rozenberg's formula
  const double risen = smoothstep(-6.0, 0.0, look.sunElevation);
  Vec3f light = kSunlight;
  for (int i = 0; i < 3; ++i) {
    light[i] *=
        static_cast<float>(risen * std::exp(-airMass * (kAirDepth[i] + kHazeDepth * look.haze)));
  }
  return light;
}

/// The radiance of a level white surface under the sky that `map` holds.
Vec3f meanFromAbove(const Texture& map) {
  std::vector<std::array<float, 4>> texels(size_t{kSkyMapSize} * kSkyMapSize);
  map.read(GL_FLOAT, std::as_writable_bytes(std::span(texels)));
  Vec3d sum(0, 0, 0);
  double total = 0;
  for (int i = 0; i < kSkyMapSize * kSkyMapSize; ++i) {
    const Vec2d texel(Vec2i(i % kSkyMapSize, i / kSkyMapSize));
    const double squared = ((texel + Vec2d(0.5)) * 2 / kSkyMapSize - Vec2d(1)).length2();
    // The cosine from the zenith, times the solid angle of a stereographic texel.
    const double weight = std::max(1 - squared, 0.0) / std::pow(1 + squared, 3);
    sum += Vec3d(texels[i][0], texels[i][1], texels[i][2]) * weight;
    total += weight;
  }
  return sum / total;
}

}  // namespace

Lighting::Lighting()
    : noise_(makeNoiseTexture()),
      skyMap_({.format = GL_RGBA32F, .size = {kSkyMapSize, kSkyMapSize}, .levels = kSkyMapLevels}),
      skyTarget_({&skyMap_}) {}

void Lighting::update(const Look& look) {
  if (look_ == look) return;
  look_.reset();  // If this fails, the next update starts again.
  if (panorama_ && panorama_->image() != look.environment) panorama_.reset();
  if (!panorama_ && look.environment) panorama_.emplace(look.environment);
  const double around =
      radians(panorama_ ? panorama_->sunDirection() + look.environmentTurn : look.sunDirection);
  const double up = radians(panorama_ ? panorama_->sunElevation() : look.sunElevation);
  toSun_ = {std::cos(around) * std::cos(up), std::sin(up), std::sin(around) * std::cos(up)};
  sunlight_ = panorama_ ? panorama_->sunlight() * static_cast<float>(look.environmentGain)
                        : sunlightAtSea(look);

  const Program& drawMap = programs_.get({"cover.vert", "sky/map.frag"}, features());
  skyTarget_.bind();
  applyLook(drawMap, look);
  drawMap.cover();
  glGenerateTextureMipmap(skyMap_.id());
  skyLight_ = meanFromAbove(skyMap_);
  look_ = look;
}

void Lighting::apply(const Program& program) const {
  applyLook(program, *look_);
  program.set("skyLight", skyLight_);
  skyMap_.bind(kSkyMapUnit);
}

void Lighting::applyLook(const Program& program, const Look& look) const {
  program.set("toSun", Vec3f(toSun_));
  program.set("sunlight", sunlight_);
  program.set("horizonLight", Vec4f(0));
  if (panorama_) panorama_->apply(program, look);
  program.set("airDepth", kAirDepth);
  program.set("hazeDepth", kHazeDepth * static_cast<float>(look.haze));
  program.set("cloudCover", static_cast<float>(look.cloudCover));
  program.set("cloudShadows", static_cast<float>(look.cloudShadows));
  program.set("absorption", look.absorption);
  program.set("scattering", look.scattering);
  program.set("foaminess", static_cast<float>(look.foam));
  program.set("gustiness", static_cast<float>(look.gusts));
  noise_.bind(kNoiseUnit);
}

}  // namespace spindrift

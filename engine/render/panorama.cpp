#include "engine/render/panorama.h"

#include <bit>

namespace spindrift {
namespace {

constexpr GLuint kPanoramaUnit = 14;
constexpr int kWidest = 4096;

/// Within this angle of the brightest spot, light over so many times the sky's usual is the sun's.
constexpr double kSunReach = radians(8);
constexpr float kSunContrast = 30;

/// Averages whole blocks of pixels, as few as bring it within kWidest. No light is negative.
Image shrunken(const Image& image) {
  const Vec2i block = (image.size + Vec2i(kWidest - 1)) / kWidest;
  Image small{image.size / block};
  small.rgba.resize(size_t{4} * small.size.x * small.size.y);
  const float share = 1 / static_cast<float>(block.x * block.y);
  for (int y = 0; y < small.size.y * block.y; ++y) {
    for (int x = 0; x < small.size.x * block.x; ++x) {
      float* sum = &small.rgba[4 * (static_cast<size_t>(y / block.y) * small.size.x + x / block.x)];
      for (int c = 0; c < 3; ++c) sum[c] += share * std::max(image.pixel(x, y)[c], 0.F);
    }
  }
  return small;
}

float brightness(const float* rgb) { return (rgb[0] + rgb[1] + rgb[2]) / 3; }

/// In radians, as a Look has them.
double azimuthAt(const Image& sky, int x) { return kTwoPi * ((x + 0.5) / sky.size.x + 0.25); }
double elevationAt(const Image& sky, int y) { return kPi * (0.5 - (y + 0.5) / sky.size.y); }

}  // namespace

Panorama::Panorama(std::shared_ptr<const Image> image) : image_(std::move(image)) {
  Image sky = shrunken(*image_);
  takeOutSun(sky);
  for (int x = 0; x < sky.size.x; ++x) {
    const float* rgb = sky.pixel(x, sky.size.y * 48 / 100);
    horizon_ += Vec3f(rgb[0], rgb[1], rgb[2]) / static_cast<float>(sky.size.x);
  }
  const auto levels = static_cast<int>(std::bit_width(static_cast<unsigned>(sky.size.x)));
  texture_ = Texture({.format = GL_RGBA32F, .size = sky.size, .levels = levels});
  glTextureParameteri(texture_.id(), GL_TEXTURE_WRAP_S, GL_REPEAT);
  texture_.write(GL_FLOAT, sky.rgba.data());
  glGenerateTextureMipmap(texture_.id());
}

void Panorama::takeOutSun(Image& sky) {
  const int rows = (sky.size.y + 1) / 2;
  std::vector<float> levels(static_cast<size_t>(rows) * sky.size.x);
  for (size_t i = 0; i < levels.size(); ++i) levels[i] = brightness(&sky.rgba[4 * i]);
  const auto brightest = static_cast<int>(std::ranges::max_element(levels) - levels.begin());
  const double around = azimuthAt(sky, brightest % sky.size.x);
  const double up = elevationAt(sky, brightest / sky.size.x);
  sunDirection_ = degrees(around);
  sunElevation_ = degrees(up);

  const auto median = levels.begin() + std::ssize(levels) / 2;
  std::ranges::nth_element(levels, median);
  const float ceiling = kSunContrast * *median;
  for (int y = 0; y < rows; ++y) {
    const double elevation = elevationAt(sky, y);
    const double solidAngle = std::cos(elevation) * kTwoPi / sky.size.x * kPi / sky.size.y;
    for (int x = 0; x < sky.size.x; ++x) {
      float* rgb = &sky.rgba[4 * (static_cast<size_t>(y) * sky.size.x + x)];
      if (brightness(rgb) <= ceiling) continue;
      const double cosine =
          std::sin(up) * std::sin(elevation) +
          std::cos(up) * std::cos(elevation) * std::cos(azimuthAt(sky, x) - around);
      if (cosine < std::cos(kSunReach)) continue;
      const float kept = ceiling / brightness(rgb);
      for (int c = 0; c < 3; ++c) {
        sunlight_[c] += static_cast<float>((1 - kept) * rgb[c] * solidAngle);
        rgb[c] *= kept;
      }
    }
  }
}

void Panorama::apply(const Program& program, const Look& look) const {
  const auto gain = static_cast<float>(look.environmentGain);
  program.set("panoramaTurn", static_cast<float>(fraction(look.environmentTurn / 360)));
  program.set("panoramaGain", gain);
  program.set("horizonLight", Vec4f(horizon_.x * gain, horizon_.y * gain, horizon_.z * gain, 1));
  texture_.bind(kPanoramaUnit);
}

}  // namespace spindrift

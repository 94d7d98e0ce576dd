// Reading and writing pictures. A failure throws an Error that names the file, and leaves no
// partial file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <vector>

#include "engine/core/math.h"

namespace spindrift {

struct Image {
  Vec2i size{0, 0};
  /// Four finite values for each pixel, top row first, as the file holds them: 0 to 1 unless it has
  /// floats. Grey fills all three colours, and alpha is 1 where the file has none.
  std::vector<float> rgba;
  /// Whether the colours are linear light and already multiplied by alpha, as in an EXR. If not
  /// they are sRGB, and are not.
  bool linear = false;

  const float* pixel(int x, int y) const {
    return &rgba[4 * (static_cast<size_t>(y) * size.x + x)];
  }
  size_t bytes() const { return rgba.size() * sizeof(float); }
};

/// For a file parameter.
inline constexpr const char* kImageFilter = "Images (*.png *.jpg *.jpeg *.exr *.hdr *.tga *.bmp)";

/// PNG of 8 or 16 bits, JPEG, OpenEXR, Radiance HDR, TGA or BMP, known by its contents.
Image readImage(const std::filesystem::path& path);

/// The picture as linear light, multiplied by alpha.
Image linearised(Image image);

/// An opaque 8-bit PNG. `rgba` is sRGB, four values for each pixel, top row first.
void writePng(const std::filesystem::path& path, const Vec2i& size, std::span<const uint8_t> rgba);

/// The bytes of a JPEG file of the same.
std::string jpegBytes(const Vec2i& size, std::span<const uint8_t> rgba);

/// A half-float OpenEXR file. `rgba` is linear light with Rec. 709 primaries, top row first.
void writeExr(const std::filesystem::path& path, const Vec2i& size, std::span<const float> rgba);

/// One channel of an OpenEXR file: every `stride`th of `values`, top row first.
struct ExrChannel {
  std::string name;
  std::span<const float> values;
  size_t stride = 1;
  bool half = true;  ///< 16 bits, where otherwise it has 32
};

/// An OpenEXR file of any channels, with named numbers in its header.
void writeExr(const std::filesystem::path& path, const Vec2i& size,
              std::span<const ExrChannel> channels,
              std::span<const std::pair<std::string, double>> attributes = {});

}  // namespace spindrift

// Writing pictures. A failure throws an Error that names the file, and leaves no partial file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>

#include "engine/core/math.h"

namespace spindrift {

/// An opaque 8-bit PNG. `rgba` is sRGB, four values for each pixel, top row first.
void writePng(const std::filesystem::path& path, const Vec2i& size, std::span<const uint8_t> rgba);

/// A half-float OpenEXR file. `rgba` is linear light with Rec. 709 primaries, top row first.
void writeExr(const std::filesystem::path& path, const Vec2i& size, std::span<const float> rgba);

}  // namespace spindrift

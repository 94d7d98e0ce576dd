// Textures for other renderers.
#pragma once

#include <filesystem>
#include <span>

#include "engine/core/math.h"

namespace spindrift {

/// A square OpenEXR of half-float R, G and B, top row first, which is marked as repeating. It is
/// not compressed: waves are noise, which gains a fifth for ten times the work.
void writeRepeatingTexture(const std::filesystem::path& path, int size,
                           std::span<const Vec3f> texels);

}  // namespace spindrift

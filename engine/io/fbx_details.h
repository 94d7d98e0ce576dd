// What assimp does not say about an FBX file, binary or ASCII.
#pragma once

#include <string_view>

namespace spindrift {

/// Throws an Error that says what to do if the version is one that cannot be read.
void checkFbxVersion(std::string_view bytes);

/// The time in seconds at which a clip starts. assimp moves every clip to 0, which would put a shot
/// that was animated from frame 1001 a thousand frames early.
double fbxClipStart(std::string_view bytes, std::string_view clip);

}  // namespace spindrift

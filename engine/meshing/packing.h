// A mesh as compressed bytes, for the cache. Nothing is lost, and unpacking is many times quicker
// than meshing. The bytes are in this machine's own order, and are no file format.
#pragma once

#include <string>
#include <string_view>

#include "engine/geometry/mesh.h"

namespace spindrift {

std::string packMesh(const Mesh& mesh);

/// Throws an Error if the bytes are cut short or do not add up. It is no checksum.
Mesh unpackMesh(std::string_view bytes);

}  // namespace spindrift

// A look at a VDB file's headers before OpenVDB reads it, since OpenVDB allocates whatever length a
// corrupt header claims.
#pragma once

#include <cstdint>
#include <istream>

namespace spindrift {

/// Throws an Error, without the file's name, unless the stream starts as a VDB does and every
/// length and offset in its headers lies within its `size` bytes.
void checkVdbOutline(std::istream& file, int64_t size);

}  // namespace spindrift

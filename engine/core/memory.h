// How much memory work may use, so that it can be refused before it starts.
#pragma once

#include <cstddef>
#include <string>

namespace spindrift {

/// Bytes that this process could still take: the least that the machine, its control group, its
/// address-space limit and $SPINDRIFT_MEMORY_MB allow.
size_t availableMemory();

/// A size for people: "1.5 GB".
std::string formatBytes(double bytes);

}  // namespace spindrift

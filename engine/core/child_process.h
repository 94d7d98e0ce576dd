// Running code that may crash or never end, such as another library's parser on a damaged file.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "engine/core/progress.h"

namespace spindrift {

/// Runs `work` in a copy of this process, and returns its bytes, or nothing if it crashed or used
/// more than `cpuSeconds`. An exception in it is thrown here as an Error. The copy has one thread,
/// so the work must use no parallel loop, and no lock that another thread may hold.
std::optional<std::string> inChildProcess(const std::function<std::string()>& work, int cpuSeconds,
                                          const Progress& progress);

}  // namespace spindrift

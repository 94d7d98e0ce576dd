// Where the program's own files are.
#pragma once

#include <filesystem>

namespace spindrift {

/// The spindrift program, which lies beside this one if this is another.
std::filesystem::path programPath();

/// The folder that holds examples/ and the other assets: share/spindrift beside the program's bin.
std::filesystem::path assetFolder();

}  // namespace spindrift

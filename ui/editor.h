// The editor's one entry point, which keeps Qt out of the command line's sources.
#pragma once

#include <filesystem>

namespace spindrift {

/// Opens the window on a scene, or on a new one if the path is empty, and returns the exit status
/// when it closes. Throws an Error if there is no display.
int runEditor(const std::filesystem::path& scene);

}  // namespace spindrift

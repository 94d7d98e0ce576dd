// What a file holds, for `info`.
#pragma once

#include <filesystem>

#include "engine/graph/registry.h"
#include "engine/pipeline/describing/fact.h"

namespace spindrift {

/// Describes a scene, a mesh, a volume or a buoy's spectra. An animated mesh is posed at `time`,
/// in seconds. Throws an Error.
Description describeFile(const std::filesystem::path& path, const Registry& registry, double time);

}  // namespace spindrift

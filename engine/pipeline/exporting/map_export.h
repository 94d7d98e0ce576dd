// Writing an ocean's high band as tiling maps in an EXR.
#pragma once

#include "engine/graph/evaluator.h"
#include "engine/pipeline/exporting/export_options.h"

namespace spindrift {

/// The file has a layer for each octave of the ocean's own waves (see meshing/octave_maps.h), and
/// one tile of like waves that needs no coordinates (see render/sea/band_maps.h).
///
/// `link` is an ocean, a node that meshes one, or a water.maps. The band is under that node's
/// threshold; for an ocean it is that of the first mesh made from it, and failing either, 4 m.
void exportMaps(Evaluator& evaluator, const Request& request, const Link& link,
                const std::filesystem::path& path, const ExportOptions& options);

}  // namespace spindrift

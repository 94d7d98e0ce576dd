// The facts of the values that both files and nodes give.
#pragma once

#include "engine/geometry/mesh.h"
#include "engine/ocean/ocean.h"
#include "engine/pipeline/describing/fact.h"
#include "engine/strands/clips/library.h"

namespace spindrift {

void addWaves(Description& facts, const Ocean& ocean);
Description describeMesh(const Mesh& mesh);
Description describeStrands(const Strands& strands);
Description describeClips(const ClipLibrary& library);

}  // namespace spindrift

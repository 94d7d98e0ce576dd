// Making a scene stand alone, for a publish or a farm job.
#pragma once

#include <limits>

#include "engine/core/progress.h"
#include "engine/graph/registry.h"

namespace spindrift {

struct FreezeOptions {
  /// Bytes. A parameter whose files are larger in all reads them where they are.
  uint64_t largestCopy = std::numeric_limits<uint64_t>::max();
  /// A frozen folder whose files are linked, where they are the same, and so take no more room.
  std::filesystem::path earlier;
  bool mayBeMissing = false;  ///< as for a scene whose every needed file has been checked
};

/// Copies every file that the scene reads to `folder`/files/HASH/, and returns the scene as it
/// reads them from `folder`. Sequences, companions and locks come whole, and references become its
/// own nodes. Throws an Error that names the node whose file is missing.
Document freezeScene(Document document, const Registry& registry,
                     const std::filesystem::path& folder, const FreezeOptions& options,
                     const Progress& progress);

}  // namespace spindrift

// Everything that one shot shows.
#pragma once

#include <memory>
#include <vector>

#include "engine/nodes/strands/strand_kinds.h"

namespace spindrift {

struct MergedShot {
  std::vector<std::shared_ptr<const Surface>> surfaces;
  std::vector<std::shared_ptr<const Mesh>> meshes;
  std::vector<std::shared_ptr<const Plants>> plants;
  std::vector<std::shared_ptr<const Forest>> forests;
  std::shared_ptr<const Look> look;  ///< may be null
};

}  // namespace spindrift

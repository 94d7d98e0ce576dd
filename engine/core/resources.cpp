#include "engine/core/resources.h"

namespace spindrift {

std::filesystem::path assetFolder() {
  return std::filesystem::read_symlink("/proc/self/exe").parent_path().parent_path() /
         "share/spindrift";
}

}  // namespace spindrift

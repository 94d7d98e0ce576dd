#include "engine/core/resources.h"

namespace spindrift {

std::filesystem::path programPath() {
  return std::filesystem::read_symlink("/proc/self/exe").replace_filename("spindrift");
}

std::filesystem::path assetFolder() {
  return programPath().parent_path().parent_path() / "share/spindrift";
}

}  // namespace spindrift

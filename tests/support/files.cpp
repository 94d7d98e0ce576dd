#include "tests/support/files.h"

#include <cstdlib>
#include <string>

#include "engine/core/atomic_file.h"
#include "engine/core/error.h"
#include "engine/core/resources.h"

namespace spindrift::test {

ScratchFolder::ScratchFolder() {
  std::string name = std::filesystem::temp_directory_path() / "spindrift-test-XXXXXX";
  ensure(mkdtemp(name.data()) != nullptr, "a scratch folder can be made");
  path_ = name;
}

ScratchFolder::~ScratchFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path_, ignored);
}

std::filesystem::path ScratchFolder::write(std::string_view name, std::string_view bytes) const {
  writeFileAtomically(path_ / name, bytes);
  return path_ / name;
}

std::filesystem::path sourcePath(std::string_view relative) {
  // In a build tree the assets are a link into the source tree.
  return std::filesystem::canonical(assetFolder()).parent_path() / relative;
}

std::filesystem::path samplePath(std::string_view relative) {
  return (sourcePath("../shared/samples") / relative).lexically_normal();
}

}  // namespace spindrift::test

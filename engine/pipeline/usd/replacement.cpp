#include "engine/pipeline/usd/replacement.h"

#include <cstdlib>
#include <cstring>
#include <vector>

#include "engine/core/error.h"

namespace spindrift {

namespace fs = std::filesystem;

StageReplacement::StageReplacement(fs::path target) : target_(std::move(target)) {
  std::string name = target_.parent_path() / ".spindrift-export-XXXXXX";
  if (!mkdtemp(name.data())) {
    throw fileError(target_, std::string("cannot write beside it: ") + std::strerror(errno));
  }
  folder_ = name;
}

StageReplacement::~StageReplacement() {
  std::error_code ignored;
  fs::remove_all(folder_, ignored);
}

fs::path StageReplacement::placeOf(const fs::path& file) const {
  return target_.parent_path() / file.lexically_relative(folder_);
}

void StageReplacement::install(const fs::path& clips) const {
  std::error_code none;  // One frame of a plain mesh has no such folder.
  const std::vector<fs::path> files(fs::directory_iterator(clips, none), {});
  for (const fs::path& file : files) move(file);
  move(draft());
}

void StageReplacement::move(const fs::path& file) const {
  const fs::path place = placeOf(file);
  std::error_code failure;
  const fs::perms before = fs::status(place, failure).permissions();
  if (!failure) fs::permissions(file, before, failure);
  fs::rename(file, place, failure);
  if (failure) throw fileError(place, "cannot replace it: " + failure.message());
}

}  // namespace spindrift

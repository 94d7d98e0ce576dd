#include "engine/graph/input_files.h"

#include <sys/stat.h>

#include <cmath>
#include <ctime>

#include "engine/core/error.h"
#include "engine/core/frames.h"
#include "engine/core/read_file.h"

namespace spindrift {
namespace {

int64_t nanoseconds(const timespec& time) { return time.tv_sec * 1'000'000'000 + time.tv_nsec; }

/// A file's times tick coarsely, so one written this recently could change and keep its stamp.
constexpr int64_t kSettling = 50'000'000;

}  // namespace

std::filesystem::path inputPath(std::string_view pattern, const std::filesystem::path& folder,
                                double frame) {
  std::error_code ignored;
  std::filesystem::path path = folder / pattern;
  if (std::filesystem::exists(path, ignored)) return path;
  path = expandPath(withFrame(pattern, frame), folder);
  if (std::filesystem::exists(path, ignored)) return path;
  return expandPath(withFrame(pattern, std::floor(frame + 1e-6)), folder);
}

Key FileHashes::of(const std::filesystem::path& path) {
  requireReadable(path);
  struct stat status {};
  if (stat(path.c_str(), &status) != 0 || !S_ISREG(status.st_mode)) {
    throw fileError(path, "is not an ordinary file");
  }
  const Stamp stamp{static_cast<int64_t>(status.st_ino), status.st_size,
                    nanoseconds(status.st_mtim), nanoseconds(status.st_ctim)};
  {
    const std::scoped_lock lock(mutex_);
    const auto found = known_.find(path);
    if (found != known_.end() && found->second.first == stamp) return found->second.second;
  }
  timespec now{};
  clock_gettime(CLOCK_REALTIME, &now);
  const Key key = hashFile(path);
  if (std::abs(nanoseconds(now) - nanoseconds(status.st_ctim)) > kSettling) {
    const std::scoped_lock lock(mutex_);
    known_[path] = {stamp, key};
  }
  return key;
}

}  // namespace spindrift

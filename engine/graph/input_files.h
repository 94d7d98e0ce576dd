// The files that nodes read: where they are, and what they hold.
#pragma once

#include <array>
#include <filesystem>
#include <map>
#include <mutex>
#include <string_view>

#include "engine/core/hash.h"

namespace spindrift {

/// The file that a path parameter means at a frame. A sequence holds each file until the next
/// whole frame; a file whose own name has a '#' in it is taken as it is.
std::filesystem::path inputPath(std::string_view pattern, const std::filesystem::path& folder,
                                double frame);

/// Content hashes, read again only when a file has changed. Safe to use from many threads.
class FileHashes {
 public:
  /// Throws an Error if the file cannot be read.
  Key of(const std::filesystem::path& path);

 private:
  using Stamp = std::array<int64_t, 4>;

  std::mutex mutex_;
  std::map<std::filesystem::path, std::pair<Stamp, Key>> known_;
};

}  // namespace spindrift

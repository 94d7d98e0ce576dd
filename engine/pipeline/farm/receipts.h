// What each delivered file was made from, so that only what has changed is made again.
#pragma once

#include <filesystem>
#include <span>

#include "engine/core/hash.h"

namespace spindrift {

/// They lie in a folder of the cache, and not among the deliveries. Safe for many processes.
class Receipts {
 public:
  explicit Receipts(const std::filesystem::path& cache) : folder_(cache / "receipts") {}

  /// A file, or the part of it that one frame makes.
  struct Subject {
    std::filesystem::path file;
    std::string part;
  };

  /// Whether it was last made from `key`, and none of its files has been touched since.
  bool hold(const Subject& subject, const Key& key) const;

  void record(const Subject& subject, const Key& key,
              std::span<const std::filesystem::path> written) const;

 private:
  std::filesystem::path pathOf(const Subject& subject) const;

  std::filesystem::path folder_;
};

}  // namespace spindrift

#include "engine/core/staged_folder.h"

#include <fmt/core.h>

#include <chrono>
#include <random>

#include "engine/core/error.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPrefix = ".staging-", kLock = ".lock";

/// A younger folder may be one whose maker has yet to lock it.
constexpr std::chrono::minutes kGrace{1};

void removeAbandoned(const fs::path& parent) {
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(parent, ignored)) {
    if (entry.path().filename().native().starts_with(kPrefix) && !isHeld(entry.path() / kLock) &&
        entry.last_write_time(ignored) + kGrace < fs::file_time_type::clock::now()) {
      fs::remove_all(entry.path(), ignored);
    }
  }
}

}  // namespace

StagedFolder::StagedFolder(const fs::path& parent) {
  std::error_code failure;
  fs::create_directories(parent, failure);
  if (!failure) removeAbandoned(parent);
  std::random_device random;
  for (bool made = false; !made && !failure;) {
    path_ = parent / fmt::format("{}{:08x}", kPrefix, random());
    made = fs::create_directory(path_, failure);
  }
  if (failure) throw fileError(parent, "cannot be written: " + failure.message());
  lock_ = tryLock(path_ / kLock);
}

StagedFolder::~StagedFolder() {
  lock_ = Descriptor();
  std::error_code ignored;
  if (!path_.empty()) fs::remove_all(path_, ignored);
}

bool StagedFolder::renameTo(const fs::path& target) {
  std::error_code failure;
  lock_ = Descriptor();
  fs::remove(path_ / kLock, failure);  // This makes the folder young again.
  // A rename replaces no folder that holds anything, so of two that race, one is told.
  fs::rename(path_, target, failure);
  if (failure == std::errc::directory_not_empty || failure == std::errc::file_exists ||
      failure == std::errc::not_a_directory) {
    return false;
  }
  if (failure) throw fileError(target, "cannot be written: " + failure.message());
  path_.clear();
  return true;
}

}  // namespace spindrift

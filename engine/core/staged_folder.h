// Making a folder so that a reader, or a crash, sees all of it or none.
#pragma once

#include <filesystem>

#include "engine/core/descriptor.h"

namespace spindrift {

/// A hidden folder that is filled, and then given a name in one step, or else removed.
class StagedFolder {
 public:
  /// Also removes those that killed processes have left in `parent`. Throws an Error.
  explicit StagedFolder(const std::filesystem::path& parent);
  ~StagedFolder();
  StagedFolder(const StagedFolder&) = delete;
  StagedFolder& operator=(const StagedFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }

  /// False if that name is taken. Throws an Error on any other failure.
  bool renameTo(const std::filesystem::path& target);

 private:
  std::filesystem::path path_;
  Descriptor lock_;
};

}  // namespace spindrift

// Folders and files for tests.
#pragma once

#include <filesystem>
#include <string_view>

namespace spindrift::test {

/// A fresh folder, removed with its contents when this goes out of scope.
class ScratchFolder {
 public:
  ScratchFolder();
  ~ScratchFolder();
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

  /// Writes a file in the folder, and returns its path.
  std::filesystem::path write(std::string_view name, std::string_view bytes) const;

 private:
  std::filesystem::path path_;
};

/// A path in the source tree.
std::filesystem::path sourcePath(std::string_view relative);

/// A path under ../shared/samples, which holds files written by other programs and may be absent.
std::filesystem::path samplePath(std::string_view relative);

}  // namespace spindrift::test

#define SKIP_WITHOUT_SAMPLES()                                     \
  if (!std::filesystem::exists(::spindrift::test::samplePath(""))) \
  GTEST_SKIP() << "../shared/samples is absent"

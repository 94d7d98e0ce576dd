// Writing a stage over an older one, so that stopping half-way leaves the older one whole.
#pragma once

#include <filesystem>

namespace spindrift {

/// A hidden folder beside `target`, in which a stage is written under the same name. What is left
/// in it is removed. Failures throw an Error.
class StageReplacement {
 public:
  explicit StageReplacement(std::filesystem::path target);
  ~StageReplacement();
  StageReplacement(const StageReplacement&) = delete;
  StageReplacement& operator=(const StageReplacement&) = delete;

  /// Where to write the top layer.
  std::filesystem::path draft() const { return folder_ / target_.filename(); }

  /// Where a file that was written will be.
  std::filesystem::path placeOf(const std::filesystem::path& file) const;

  /// Moves the files of the draft's folder of clips, and then the draft, to their places.
  void install(const std::filesystem::path& clips) const;

 private:
  void move(const std::filesystem::path& file) const;

  std::filesystem::path target_, folder_;
};

}  // namespace spindrift

// Writing files so that a reader, or a crash, sees the old contents or the new and nothing between.
#pragma once

#include <filesystem>
#include <string_view>

namespace spindrift {

/// A hidden file beside `target`, which takes the target's place on commit() and is otherwise
/// removed. Missing folders are created. Failures, a full disk among them, throw an Error.
class AtomicFile {
 public:
  explicit AtomicFile(const std::filesystem::path& target);
  ~AtomicFile();
  AtomicFile(const AtomicFile&) = delete;
  AtomicFile& operator=(const AtomicFile&) = delete;

  void write(std::string_view bytes);

  /// The hidden file, for libraries that write by name. It has the target's extension.
  const std::filesystem::path& temporaryPath() const { return temporary_; }

  void commit();

  /// The same without waiting for the disk, for a file whose reader can tell that it is damaged.
  void commitUnsynced();

 private:
  [[noreturn]] void fail(int errorNumber) const;

  std::filesystem::path target_, temporary_;
  int descriptor_ = -1;
};

void writeFileAtomically(const std::filesystem::path& target, std::string_view bytes);

}  // namespace spindrift

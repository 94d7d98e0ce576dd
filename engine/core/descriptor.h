// An open file, and the lock on it by which processes tell one another that they are alive.
#pragma once

#include <filesystem>
#include <string_view>
#include <utility>

namespace spindrift {

class Descriptor {
 public:
  explicit Descriptor(int opened = -1) : number_(opened) {}
  /// With open()'s flags. Programs that this one starts do not inherit it. Throws an Error.
  Descriptor(const std::filesystem::path& path, int flags);
  Descriptor(Descriptor&& other) noexcept : number_(std::exchange(other.number_, -1)) {}
  Descriptor& operator=(Descriptor&& other) noexcept {
    std::swap(number_, other.number_);
    return *this;
  }
  ~Descriptor();

  int number() const { return number_; }
  explicit operator bool() const { return number_ >= 0; }

 private:
  int number_;
};

/// Locks a file, which it creates, for as long as the result is open, however the process ends. The
/// result is empty if another holds the lock. It works across NFS.
Descriptor tryLock(const std::filesystem::path& path);

/// Whether anyone holds that lock. Asking does not take it.
bool isHeld(const std::filesystem::path& path);

/// Adds text to the end of a file, which it creates. Throws an Error.
void appendToFile(const std::filesystem::path& path, std::string_view text);

}  // namespace spindrift

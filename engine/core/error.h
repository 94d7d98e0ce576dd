// The two ways in which things go wrong: bad input throws an Error, a broken invariant aborts.
#pragma once

#include <exception>
#include <filesystem>
#include <string>
#include <string_view>

namespace spindrift {

/// Something that the user can put right. Each layer that it passes through adds what it knows of
/// the place, giving: `shot.spin: node 'sea', parameter 'depth': -1 is below the minimum, 0.01`.
class Error : public std::exception {
 public:
  explicit Error(std::string cause);

  /// Copies with part of the place filled in. A part that is already known is kept.
  Error atParam(std::string_view param) const;
  Error atNode(std::string_view node) const;
  Error inScene(std::string_view scene) const;

  const std::string& cause() const { return cause_; }
  const std::string& param() const { return param_; }
  const std::string& node() const { return node_; }
  const char* what() const noexcept override { return message_.c_str(); }

 private:
  Error with(std::string Error::*part, std::string_view value) const;

  std::string cause_, param_, node_, scene_, message_;
};

/// An error in a data file, as `path: cause` or `path:line: cause`.
Error fileError(const std::filesystem::path& path, std::string_view cause);
Error fileError(const std::filesystem::path& path, size_t line, std::string_view cause);

[[noreturn]] void brokenInvariant(const char* invariant, const char* file, int line);

/// Aborts unless `holds`, in every build. For mistakes in the program, never for bad input.
inline void ensure(bool holds, const char* invariant, const char* file = __builtin_FILE(),
                   int line = __builtin_LINE()) {
  if (!holds) [[unlikely]] {
    brokenInvariant(invariant, file, line);
  }
}

}  // namespace spindrift

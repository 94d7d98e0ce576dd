// GLSL files, with their includes expanded and a way back from a driver's line numbers.
#pragma once

#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace spindrift {

struct ShaderFile {
  std::string_view path;  ///< from shaders/, as it is written in an #include
  std::string_view text;
};

/// Everything under shaders/, as it was when the program was built.
std::span<const ShaderFile> embeddedShaders();

/// One shader stage, ready for the driver. A file is included at most once, so none needs a guard.
class ShaderSource {
 public:
  /// Throws an Error, with file and line, if `path` or anything that it includes is missing.
  /// Each word of `features` is defined as a macro.
  ShaderSource(std::string_view path, std::span<const ShaderFile> files,
               std::string_view features = "");

  const std::string& text() const { return text_; }

  /// A driver's log about text(), with each of its places rewritten as `file:line`.
  std::string locate(const std::string& log) const;

 private:
  struct Place {
    std::string_view path;
    size_t line;
  };

  void append(const ShaderFile& file, std::span<const ShaderFile> files);

  std::string text_;
  std::vector<Place> places_;  ///< of each line of the text
  std::vector<std::string_view> included_;
};

}  // namespace spindrift

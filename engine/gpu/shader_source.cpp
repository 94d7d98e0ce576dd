#include "engine/gpu/shader_source.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "engine/core/error.h"
#include "engine/core/text.h"

namespace spindrift {
namespace {

const ShaderFile* find(std::string_view path, std::span<const ShaderFile> files) {
  const auto found = std::ranges::find(files, path, &ShaderFile::path);
  return found == files.end() ? nullptr : &*found;
}

/// Removes the first line from `text`, and returns it without its end.
std::string_view takeLine(std::string_view& text) {
  const std::string_view line = text.substr(0, text.find('\n'));
  text.remove_prefix(std::min(line.size() + 1, text.size()));
  return line;
}

}  // namespace

ShaderSource::ShaderSource(std::string_view path, std::span<const ShaderFile> files,
                           std::string_view features) {
  const ShaderFile* file = find(path, files);
  if (!file) throw fileError(path, "there is no such shader");
  append(*file, files);
  // Nothing may come before the first line's #version.
  for (const std::string_view feature : splitWords(features)) {
    text_.insert(text_.find('\n') + 1, "#define " + std::string(feature) + '\n');
    places_.insert(places_.begin(), places_.front());
  }
}

void ShaderSource::append(const ShaderFile& file, std::span<const ShaderFile> files) {
  constexpr std::string_view kInclude = "#include \"";
  if (std::ranges::count(included_, file.path) > 0) return;
  included_.push_back(file.path);

  std::string_view rest = file.text;
  for (size_t number = 1; !rest.empty(); ++number) {
    std::string_view line = takeLine(rest);
    if (line.starts_with(kInclude)) {
      line.remove_prefix(kInclude.size());
      const std::string_view path = line.substr(0, line.find('"'));
      const ShaderFile* other = find(path, files);
      if (!other) throw fileError(file.path, number, fmt::format("cannot include '{}'", path));
      append(*other, files);
    } else {
      text_.append(line).push_back('\n');
      places_.push_back({file.path, number});
    }
  }
}

// Mesa writes "0:12(5): error", NVIDIA "0(12) : error", and AMD "ERROR: 0:12: ...".
std::string ShaderSource::locate(const std::string& log) const {
  std::string located;
  for (std::string_view rest = log; !rest.empty();) {
    std::string_view line = takeLine(rest);
    const size_t start = std::min(line.find("0:"), line.find("0("));
    if (start != std::string_view::npos) {
      size_t number = 0;
      const char* end =
          std::from_chars(line.data() + start + 2, line.data() + line.size(), number).ptr;
      if (number >= 1 && number <= places_.size()) {
        const auto& [path, lineInFile] = places_[number - 1];
        located += fmt::format("{}{}:{}", line.substr(0, start), path, lineInFile);
        line.remove_prefix(end - line.data());
        if (line.starts_with(')')) line.remove_prefix(1);
      }
    }
    located.append(line).append(rest.empty() ? "" : "\n");
  }
  return located;
}

}  // namespace spindrift

#include "engine/graph/settings.h"

#include <algorithm>
#include <cmath>

#include "engine/core/frames.h"
#include "engine/graph/scripted.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

bool isThere(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

/// The file parameter whose path `text` starts with, or null.
const ParamSpec* fileParam(const NodeType& type, const Arguments& arguments,
                           std::string_view text) {
  for (size_t i = 0; i < type.params.size(); ++i) {
    if (type.params[i].type != ParamType::File) continue;
    const Arguments::Setting& setting = arguments.params[i];
    for (const std::string& path : {std::get<std::string>(setting.value),
                                    setting.files.before.string(), setting.files.after.string()}) {
      if (!path.empty() && text.starts_with(path)) return &type.params[i];
    }
  }
  return nullptr;
}

}  // namespace

Arguments::Setting Settings::resolve(const ParamSpec& spec, const Param& param,
                                     double frame) const {
  Arguments::Setting setting{.value = valueAt(spec, param, frame), .name = spec.name};
  if (auto* path = std::get_if<std::string>(&setting.value);
      spec.type == ParamType::File && spec.role == FileRole::Read && !path->empty()) {
    if (spec.sequence) setting.files = sequence(*path, frame);
    const std::optional<fs::path> own = builtInFile(spec, *path);
    *path = own ? *own : file(*path, frame);
  }
  if (spec.keyable()) {
    const double fps = document_.fps;
    const FrameSpan span = FrameSpan{frame, frame}.widened(spec.span, fps);
    setting.curve = shapingKeys(param, span).empty()
                        ? Curve(Param{setting.value}, 1, 0, 0, 0)
                        : Curve(param, fps, frame / fps, span.from / fps, span.to / fps);
  }
  return setting;
}

Arguments Settings::resolveAll(const NodeType& type, const Node& node, double frame) const {
  Arguments arguments{.inputs = std::vector<Arguments::Wires>(type.inputs.size())};
  for (const ParamSpec& spec : type.params) {
    arguments.params.push_back(
        resolve(spec, validated(spec, type.setting(node, spec.name)), frame));
  }
  return arguments;
}

fs::path Settings::file(const std::string& pattern, double frame) const {
  fs::path path = inputPath(pattern, document_.folder, frame);
  if (frame == asked_ || isThere(path)) return path;
  const auto [first, last] = std::minmax(document_.frames[0], document_.frames[1]);
  return inputPath(pattern, document_.folder, std::clamp(frame, first, last));
}

FileSequence Settings::sequence(const std::string& pattern, double frame) const {
  FileSequence files{file(pattern, frame)};
  if (!hasFrameNumber(pattern)) return files;
  const double whole = std::floor(frame + 1e-6);
  const auto at = [&](double n) { return inputPath(pattern, document_.folder, n); };
  // A file for a fraction of a frame, or one that is being held, stands alone.
  if (files.current != at(whole) || files.current == at(whole + 1)) return files;
  if (isThere(at(whole - 1))) files.before = at(whole - 1);
  if (isThere(at(whole + 1))) files.after = at(whole + 1);
  files.fraction = std::max(frame - whole, 0.0);
  files.interval = 1 / document_.fps;
  return files;
}

Key Settings::contents(const ParamSpec& spec, const fs::path& path) const {
  Hasher hasher;
  hasher.add(hashes_.of(path));
  if (!spec.companions) return hasher.key();
  for (const fs::path& companion : spec.companions(path)) {
    hasher.add(isThere(companion) ? hashes_.of(companion) : Key());
  }
  return hasher.key();
}

Context Settings::context(const NodeType& type, const Arguments& arguments,
                          std::optional<double> time, const Progress& progress) const {
  const auto load = [this, &type, &arguments](const fs::path& path, std::string_view kind,
                                              const std::function<Value()>& read) {
    const ParamSpec* spec = fileParam(type, arguments, path.string());
    ensure(spec != nullptr, "a node loads only the files that its parameters name");
    Hasher hasher;
    hasher.add("file").add(kind).add(path.extension().string()).add(contents(*spec, path));
    return store_.remember(hasher.key(), read);
  };
  return {time, type.usesFps ? std::optional(document_.fps) : std::nullopt, progress, load};
}

Error blameFile(const Error& error, const NodeType& type, const Arguments& arguments) {
  const ParamSpec* spec =
      error.node().empty() ? fileParam(type, arguments, error.cause()) : nullptr;
  return spec ? error.atParam(spec->name) : error;
}

}  // namespace spindrift

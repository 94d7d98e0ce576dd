#include "engine/graph/scripted.h"

#include <algorithm>
#include <map>
#include <mutex>

#include "engine/core/resources.h"
#include "engine/core/text.h"
#include "engine/graph/input_files.h"
#include "engine/graph/scene_json.h"

namespace spindrift {

namespace fs = std::filesystem;

/// The types that scripts have made of one type. Panels point into them, so none is ever dropped.
class ScriptedTypes {
 public:
  struct Reading {
    Key contents;
    const NodeType* type = nullptr;
    bool sound = false;
  };

  Reading of(const NodeType& base, const fs::path& path) {
    const std::scoped_lock lock(mutex_);
    Reading& last = byPath_[path];
    try {
      const Key contents = hashes_.of(path);
      if (last.sound && last.contents == contents) return last;
      last = {contents, &interned(base, base.script->declare(path)), true};
    } catch (const Error&) {
      last.sound = false;  // Evaluating the node reports it.
    }
    return last;
  }

 private:
  static Key signatureOf(const NodeType& type) {
    Hasher hasher;
    for (const ParamSpec& spec : type.params) {
      const Range soft = spec.soft.value_or(spec.hard);
      hasher.add(spec.name).add(static_cast<int>(spec.type)).add(spec.help).add(spec.unit);
      hasher.add(valueToJson(spec.defaultValue)).add(spec.hard.min).add(spec.hard.max);
      hasher.add(soft.min).add(soft.max);
    }
    return hasher.key();
  }

  const NodeType& interned(NodeType type, const ScriptParams& declared) {
    for (const auto& [name, value] : declared.defaults) {
      const ParamValue checked = validated(type.param(name), {value}).value;
      std::ranges::find(type.params, name, &ParamSpec::name)->defaultValue = checked;
    }
    for (const ParamSpec& spec : declared.params) {
      if (!type.findParam(spec.name)) type.params.push_back(spec);
    }
    // It is kept here, so it must not own this in turn.
    type.script->known = {std::shared_ptr<void>(), this};
    const Key signature = signatureOf(type);
    return bySignature_.try_emplace(signature, std::move(type)).first->second;
  }

  std::mutex mutex_;
  FileHashes hashes_;
  std::map<fs::path, Reading> byPath_;
  std::map<Key, NodeType> bySignature_;
};

ScriptSpec::ScriptSpec(std::string paramName, ScriptParams (*read)(const fs::path&))
    : param(std::move(paramName)), declare(read), known(std::make_shared<ScriptedTypes>()) {}

const NodeType& typeOf(const Document& document, const Registry& registry, const Node& node) {
  const NodeType& base = registry.at(node.type);
  const std::optional<fs::path> path = scriptOf(document, base, node);
  const NodeType* type = path ? base.script->known->of(base, *path).type : nullptr;
  return type ? *type : base;
}

std::optional<fs::path> scriptOf(const Document& document, const NodeType& type,
                                 const Node& node) try {
  if (!type.script) return {};
  const Param setting = type.setting(node, type.script->param);
  const auto* text = std::get_if<std::string>(&setting.value);
  if (!text || text->empty()) return {};
  if (auto own = builtInFile(type.param(type.script->param), *text)) return own;
  return inputPath(*text, document.folder, document.frames[0]);
} catch (const Error&) {
  return {};  // Such as a variable that is not set, which evaluating the node reports.
}

bool hasSoundScript(const Document& document, const NodeType& type, const Node& node) {
  const std::optional<fs::path> path = scriptOf(document, type, node);
  return path && type.script->known->of(type, *path).sound;
}

std::vector<std::string> builtInNames(const ParamSpec& spec) {
  std::vector<std::string> names;
  if (spec.library.empty()) return names;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(assetFolder() / spec.library, ignored)) {
    if (entry.path().extension() == ".glsl") names.push_back(entry.path().stem());
  }
  std::ranges::sort(names);
  return names;
}

std::optional<fs::path> builtInFile(const ParamSpec& spec, std::string_view text) {
  if (spec.library.empty() || text.find_first_of("/.") != std::string_view::npos) return {};
  std::string name = lowerCase(trim(text));
  std::ranges::replace_if(
      name, [](char c) { return c == '_' || c == ' '; }, '-');
  const fs::path path = assetFolder() / spec.library / (name + ".glsl");
  std::error_code ignored;
  return fs::exists(path, ignored) ? std::optional(path) : std::nullopt;
}

Node withSettingsCarriedOver(const Document& document, const Registry& registry, const Node& before,
                             Node after) {
  const NodeType& base = registry.at(after.type);
  if (!hasSoundScript(document, base, after)) return after;
  const NodeType &from = typeOf(document, registry, before),
                 &to = typeOf(document, registry, after);
  const auto suits = [](const ParamSpec& spec, const Param& setting) {
    try {
      validated(spec, setting);
      return true;
    } catch (const Error&) {
      return false;
    }
  };
  std::erase_if(after.params, [&](const auto& entry) {
    const auto& [name, setting] = entry;
    if (base.findParam(name)) return false;
    const ParamSpec *old = from.findParam(name), *now = to.findParam(name);
    return (old && setting == Param{old->defaultValue}) || !now || !suits(*now, setting);
  });
  return after;
}

}  // namespace spindrift

#include "engine/graph/scene_changes.h"

#include <fmt/core.h>

#include "engine/graph/scene_json.h"
#include "engine/graph/scripted.h"

namespace spindrift {
namespace {

/// Values that are longer, such as brush strokes, are not spelt out.
constexpr size_t kLongestValue = 40;

/// Two versions keep the same file under the same name, each in its own folder.
Param withinFolder(const ParamSpec& spec, Param param, const Document& document) {
  auto* path = spec.type == ParamType::File ? std::get_if<std::string>(&param.value) : nullptr;
  const std::string folder = document.folder / "";
  if (path && path->starts_with(folder)) path->erase(0, folder.size());
  return param;
}

std::string changeOf(const ParamSpec& spec, Param before, Param after) {
  if (spec.type == ParamType::File && spec.role == FileRole::Read) {
    const auto name = [](const Param& param) {
      return std::filesystem::path(std::get<std::string>(param.value)).filename().string();
    };
    // A publish names a file's folder by what it holds.
    if (name(before) == name(after)) return fmt::format("reads a new {}", name(after));
    before.value = name(before);
    after.value = name(after);
  }
  if (!before.keys.empty() || !after.keys.empty()) return "has other keys";
  const std::string from = valueToJson(before.value), to = valueToJson(after.value);
  if (std::max(from.size(), to.size()) > kLongestValue) return "is changed";
  return fmt::format("from {} to {}", from, to);
}

}  // namespace

std::vector<std::string> sceneChanges(const Document& before, const Document& after,
                                      const Registry& registry) {
  std::vector<std::string> changes;
  if (before.fps != after.fps) {
    changes.push_back(fmt::format("fps from {} to {}", before.fps, after.fps));
  }
  if (before.frames != after.frames) {
    changes.push_back(fmt::format("frames from {}-{} to {}-{}", before.frames[0], before.frames[1],
                                  after.frames[0], after.frames[1]));
  }
  for (const auto& [name, node] : after.nodes) {
    const Node* old = before.find(name);
    if (!old || old->type != node->type) {
      changes.push_back(fmt::format("{} is {} {}", name, old ? "now a" : "a new", node->type));
      continue;
    }
    if (old->bypassed != node->bypassed) {
      changes.push_back(name + (node->bypassed ? " is bypassed" : " is no longer bypassed"));
    }
    if (old->inputs != node->inputs) changes.push_back(name + " is wired anew");
    const NodeType &was = typeOf(before, registry, *old), &is = typeOf(after, registry, *node);
    for (const ParamSpec& spec : is.params) {
      if (!was.findParam(spec.name)) continue;
      const Param from = withinFolder(spec, was.setting(*old, spec.name), before),
                  to = withinFolder(spec, is.setting(*node, spec.name), after);
      if (from.value == to.value && from.keys == to.keys) continue;
      changes.push_back(fmt::format("{}.{} {}", name, spec.name, changeOf(spec, from, to)));
    }
  }
  for (const auto& [name, node] : before.nodes) {
    if (!after.find(name)) changes.push_back(name + " is gone");
  }
  return changes;
}

}  // namespace spindrift

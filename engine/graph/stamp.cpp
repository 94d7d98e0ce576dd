#include "engine/graph/stamp.h"

#include <fmt/format.h>

#include "engine/graph/key_maker.h"
#include "engine/graph/scripted.h"
#include "engine/graph/wiring.h"

namespace spindrift {
namespace {

/// Longer text, such as painted strokes, is no use in a message.
constexpr size_t kLongestText = 60;

std::string textOf(const ParamValue& value) {
  if (const auto* toggle = std::get_if<bool>(&value)) return *toggle ? "true" : "false";
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number + 0.0);
  if (const auto* text = std::get_if<std::string>(&value)) return "'" + *text + "'";
  return fmt::format("[{}]", fmt::join(std::get<std::vector<double>>(value), ", "));
}

Key curveOf(const Param& param) {
  Hasher hasher;
  for (const Keyframe& key : param.keys) {
    hasher.add(key.frame).add(static_cast<int>(key.ease)).add(textOf(key.value));
  }
  return hasher.key();
}

struct Stamper {
  const Document& document;
  const Registry& registry;
  const Settings& settings;
  KeyMaker& keys;
  Stamp stamp;
  std::map<std::pair<std::string, double>, uint32_t> stamped;

  Stamp::Setting settingOf(const ParamSpec& spec, const Param& param, double frame) const {
    const ParamValue value = settings.resolve(spec, param, frame).value;
    const std::string text = textOf(value);
    Stamp::Setting setting{spec.name, text.size() > kLongestText ? "" : text, hashBytes(text),
                           curveOf(param),
                           spec.type == ParamType::File && spec.role == FileRole::Read};
    if (const auto* path = std::get_if<std::string>(&value); setting.isFile && !path->empty()) {
      setting.text = textOf(std::filesystem::path(*path).filename().string());
      setting.value = settings.contents(spec, *path);
    }
    return setting;
  }

  uint32_t add(const std::string& name, double frame) {
    const auto index = static_cast<uint32_t>(stamp.steps.size());
    if (const auto [known, fresh] = stamped.try_emplace({name, frame}, index); !fresh) {
      return known->second;
    }
    stamp.steps.emplace_back();
    const Node& node = document.at(name);
    const NodeType& type = typeOf(document, registry, node);
    // A simulation's own entry is its state.
    const auto counts = [&](FoldUse use) {
      return index > 0 || !type.fold || use != FoldUse::InOutput;
    };
    const auto frameOf = [&](FoldUse use) {
      return type.fold && use == FoldUse::AtStart && index == 0 ? document.frames[0] : frame;
    };
    Stamp::Step step{name, type.name, type.version};
    if (index > 0) step.key = keys.of(name, {frame, frame});
    for (const ParamSpec& spec : type.params) {
      if (!counts(spec.use)) continue;
      step.settings.push_back(
          settingOf(spec, validated(spec, type.setting(node, spec.name)), frameOf(spec.use)));
    }
    for (const InputSpec& spec : type.inputs) {
      if (!counts(spec.use)) continue;
      const FrameSpan at{frameOf(spec.use), frameOf(spec.use)};
      Stamp::Input& input = step.inputs.emplace_back(Stamp::Input{spec.name});
      for (const Link& wire : liveWires(document, registry, node, spec.name)) {
        input.wires.push_back(
            {add(wire.node, lockedFrames(type, node, spec, at).value_or(at).from),
             static_cast<uint32_t>(requireOutput(document, registry, wire, spec.kind))});
      }
    }
    stamp.steps[index] = std::move(step);
    return index;
  }
};

}  // namespace

Stamp makeStamp(const Document& document, const Registry& registry, const Settings& settings,
                KeyMaker& keys, const std::string& node, double frame) {
  Stamper stamper{document, registry, settings, keys,
                  Stamp{document.file.string(), document.fps, document.frames[0]}};
  stamper.add(node, frame);
  return std::move(stamper.stamp);
}

}  // namespace spindrift

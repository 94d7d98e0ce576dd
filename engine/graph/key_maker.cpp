#include "engine/graph/key_maker.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/core/frames.h"
#include "engine/graph/wiring.h"

namespace spindrift {
namespace {

void addValue(Hasher& hasher, const ParamValue& value) {
  if (const auto* toggle = std::get_if<bool>(&value)) hasher.add(*toggle);
  if (const auto* number = std::get_if<double>(&value)) hasher.add(*number);
  if (const auto* text = std::get_if<std::string>(&value)) hasher.add(*text);
  if (const auto* vector = std::get_if<std::vector<double>>(&value)) {
    for (const double component : *vector) hasher.add(component);
  }
}

/// The keys that shape the curve within the span: those in it, and two on either side, since a
/// smooth key's tangent looks at its neighbours.
void addKeys(Hasher& hasher, const std::vector<Keyframe>& keys, const FrameSpan& frames) {
  const auto before = std::ranges::upper_bound(keys, frames.from, {}, &Keyframe::frame);
  const auto after = std::ranges::lower_bound(keys, frames.to, {}, &Keyframe::frame);
  const ptrdiff_t first = std::max<ptrdiff_t>(before - keys.begin() - 2, 0);
  const ptrdiff_t last = std::min(after - keys.begin() + 2, std::ssize(keys));
  hasher.add(last - first);
  for (ptrdiff_t i = first; i < last; ++i) {
    hasher.add(keys[i].frame).add(static_cast<int>(keys[i].ease));
    addValue(hasher, keys[i].value);
  }
}

}  // namespace

FrameSpan FrameSpan::widened(const TimeSpan& span, double fps) const {
  const FrameSpan wide{from - span.before * fps, to + span.after * fps};
  return span.history ? FrameSpan{std::min(wide.from, 0.0), std::max(wide.to, 0.0)} : wide;
}

ParamValue valueAt(const ParamSpec& spec, const Param& param, double frame) {
  ParamValue value = param.at(frame);
  if (spec.type == ParamType::Integer) value = std::round(std::get<double>(value));
  if (spec.whole) {
    for (double& component : std::get<std::vector<double>>(value))
      component = std::round(component);
  }
  return value;
}

Key KeyMaker::of(const std::string& node, const FrameSpan& frames) {
  const std::tuple entry(node, frames.from, frames.to);
  if (const auto found = made_.find(entry); found != made_.end()) return found->second;

  const Node& settings = document_.at(node);
  Hasher hasher;
  try {
    if (++depth_ > kLongestChain) {
      throw Error(fmt::format("it is in a cycle, or a chain of over {} nodes", kLongestChain));
    }
    const NodeType& type = registry_.at(settings.type);
    hasher.add(type.name).add(type.version);
    if (type.usesTime) hasher.add(frames.from / document_.fps).add(frames.to / document_.fps);
    if (type.usesFps) hasher.add(document_.fps);
    for (const auto& [name, param] : settings.params) type.param(name);
    for (const ParamSpec& spec : type.params) {
      addParam(hasher, spec, validated(spec, type.setting(settings, spec.name)), frames);
    }
    for (const InputSpec& spec : type.inputs) addInput(hasher, settings, spec, frames);
    --depth_;
  } catch (const Error& error) {
    throw error.atNode(node);
  }
  return made_[entry] = hasher.key();
}

void KeyMaker::addParam(Hasher& hasher, const ParamSpec& spec, const Param& param,
                        const FrameSpan& frames) {
  const bool curve = !param.keys.empty() && (frames.from != frames.to || !spec.span.isInstant());
  hasher.add(spec.name).add(curve);
  if (spec.type == ParamType::File) {
    addFiles(hasher, spec, std::get<std::string>(param.value), frames);
  } else if (curve) {
    hasher.add(frames.from).add(frames.to).add(document_.fps);
    addKeys(hasher, param.keys, frames.widened(spec.span, document_.fps));
  } else {
    addValue(hasher, valueAt(spec, param, frames.from));
  }
}

void KeyMaker::addFiles(Hasher& hasher, const ParamSpec& spec, std::string_view pattern,
                        const FrameSpan& frames) try {
  if (pattern.empty()) {
    if (!spec.optional) throw Error("no file is chosen");
    return;
  }
  std::vector<double> needed{frames.from};
  if (frames.from != frames.to && hasFrameNumber(pattern)) {
    needed = frameRange(std::floor(frames.from), frames.to);
    hasher.add(frames.from).add(frames.to).add(document_.fps);
  }
  for (const double frame : needed) {
    const std::filesystem::path path = inputPath(pattern, document_.folder, frame);
    hasher.add(files_.of(path));
    if (!spec.companions) continue;
    for (const std::filesystem::path& companion : spec.companions(path)) {
      std::error_code ignored;
      hasher.add(std::filesystem::exists(companion, ignored) ? files_.of(companion) : Key());
    }
  }
} catch (const Error& error) {
  throw error.atParam(spec.name);
}

void KeyMaker::addInput(Hasher& hasher, const Node& node, const InputSpec& spec,
                        const FrameSpan& frames) {
  const std::vector<Link> wires = liveWires(document_, registry_, node, spec.name);
  if (wires.empty() && !spec.optional) {
    throw Error(fmt::format("nothing is wired to its input '{}'", spec.name));
  }
  hasher.add(spec.name).add(wires.size());
  for (const Link& wire : wires) {
    hasher.add(requireOutput(document_, registry_, wire, spec.kind));
    hasher.add(of(wire.node, frames.widened(spec.span, document_.fps)));
  }
}

}  // namespace spindrift

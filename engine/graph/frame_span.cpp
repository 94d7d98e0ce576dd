#include "engine/graph/frame_span.h"

#include <algorithm>
#include <cmath>

namespace spindrift {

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

std::optional<FrameSpan> lockedFrames(const NodeType& type, const Node& node,
                                      const InputSpec& input, const FrameSpan& frames) {
  if (!input.lock) return {};
  const auto setting = [&](const std::string& name) {
    return validated(type.param(name), type.setting(node, name));
  };
  if (!std::get<bool>(setting(input.lock->toggle).value)) return {};
  const Param frame = setting(input.lock->frame);
  const double first = std::get<double>(frame.at(frames.from));
  FrameSpan locked{first, first};
  for (const Keyframe& key : shapingKeys(frame, frames)) {
    locked = {std::min(locked.from, key.value[0]), std::max(locked.to, key.value[0])};
  }
  return locked;
}

std::optional<double> restFrameOf(const NodeType& type, const Node& node, const InputSpec& input) {
  if (input.restFrame.empty()) return {};
  const Param frame = validated(type.param(input.restFrame), type.setting(node, input.restFrame));
  if (!frame.keys.empty()) throw Error("cannot be keyed").atParam(input.restFrame);
  return std::get<double>(frame.value);
}

std::span<const Keyframe> shapingKeys(const Param& param, const FrameSpan& frames) {
  const std::vector<Keyframe>& keys = param.keys;
  if (keys.empty() || frames.from == frames.to) return {};
  auto first = std::ranges::upper_bound(keys, frames.from, {}, &Keyframe::frame);
  auto last = std::ranges::lower_bound(keys, frames.to, {}, &Keyframe::frame);
  if (first != keys.begin()) --first;
  if (last == keys.end()) --last;
  if (last > first && last->frame > frames.to && last[-1].ease == Ease::Step) --last;
  if (std::all_of(first, last, [&](const Keyframe& key) { return key.value == last->value; })) {
    return {};
  }
  // A smooth key's tangent looks at its neighbours.
  if (first != keys.begin() && first->ease == Ease::Smooth) --first;
  if (last + 1 != keys.end() && last[-1].ease == Ease::Smooth) ++last;
  return {first, last + 1};
}

}  // namespace spindrift

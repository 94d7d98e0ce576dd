#include "engine/graph/playback.h"

#include "engine/graph/edits.h"

namespace spindrift {
namespace {

constexpr std::string_view kSpeedParam = "playback_speed", kOffsetParam = "playback_offset";

void addParam(NodeType& type, std::string_view name, ParamType kind, ParamValue initial,
              ParamOptions options) {
  options.use = FoldUse::InOutput;
  ParamSpec& spec = type.params.emplace_back(
      ParamSpec{std::move(options), std::string(name), kind, std::move(initial)});
  spec.group = "Playback";
}

}  // namespace

Registry withPlayback(Registry registry, std::vector<Retiming> retimings) {
  registry.retimings = std::move(retimings);
  const auto canRetime = [&](const OutputSpec& output) {
    return std::ranges::count(registry.retimings, output.kind, &Retiming::kind) > 0;
  };
  for (NodeType& type : registry.types) {
    if (!type.fold) continue;
    if (std::ranges::all_of(type.outputs, canRetime)) {
      addParam(
          type, kSpeedParam, ParamType::Number, 1.0,
          {.help = "Shows it faster or slower, without simulating again. Keying it makes no jump.",
           .soft = Range{0, 2},
           .hard = {0, 100}});
      addParam(type, kOffsetParam, ParamType::Number, 0.0,
               {.help = "Shows it as it is this many frames later.",
                .soft = Range{-48, 48},
                .hard = {-1e5, 1e5}});
    }
    addParam(type, kLockParam, ParamType::File, std::string(),
             {.help = "Set by locking it. It then shows the frames that are kept beside this file, "
                      "whatever becomes of its settings, its inputs or the cache.",
              .optional = true});
  }
  return registry;
}

bool isLocked(const Node& node) {
  const auto found = node.params.find(kLockParam);
  const auto* path =
      found == node.params.end() ? nullptr : std::get_if<std::string>(&found->second.value);
  return path && !path->empty();
}

bool isPlaybackParam(std::string_view name) {
  return name == kLockParam || name == kSpeedParam || name == kOffsetParam;
}

Document withoutPlayback(Document document, std::string_view node) {
  return changeNode(std::move(document), node, [](Node& changed) {
    std::erase_if(changed.params, [](const auto& entry) { return isPlaybackParam(entry.first); });
  });
}

Playback::Playback(const Document& document, const NodeType& type, const Node& node)
    : first_(document.frames[0]), last_(document.frames[1]), fps_(document.fps) {
  for (const auto& [name, setting] : {std::pair(kSpeedParam, &speed_), {kOffsetParam, &offset_}}) {
    if (node.params.contains(name))
      *setting = validated(type.param(name), type.setting(node, name));
  }
}

bool Playback::retimes() const {
  return !speed_.keys.empty() || !offset_.keys.empty() || speed_.value != ParamValue(1.0) ||
         offset_.value != ParamValue(0.0);
}

double Playback::sourceFrame(double frame) const {
  if (!retimes()) return frame;
  const auto speed = [&](double at) { return std::max(std::get<double>(speed_.at(at)), 0.0); };
  const Curve keys(speed_, 1, 0, 0, 0);
  const double source = first_ + Curve::integrate({&keys}, first_, frame, speed) +
                        std::get<double>(offset_.at(frame));
  // The sum's rounding must not put a whole frame between two states.
  constexpr double kRounding = 1e-6;
  if (source > last_) return last_;
  return std::abs(source - std::round(source)) < kRounding ? std::round(source) : source;
}

FrameSpan Playback::sourceFrames(const FrameSpan& frames) const {
  // A keyed offset may turn back, so the frames between count too.
  FrameSpan span{sourceFrame(frames.from), sourceFrame(frames.from)};
  const auto include = [&](double frame) {
    const double source = sourceFrame(std::clamp(frame, frames.from, frames.to));
    span = {std::min(span.from, source), std::max(span.to, source)};
  };
  include(frames.to);
  for (const Keyframe& key : offset_.keys) include(key.frame);
  return span;
}

double Playback::speedAt(double frame) const {
  constexpr double kStep = 1e-3;
  if (retimes() && sourceFrame(frame - kStep) == last_) return 0;
  const double slip =
      std::get<double>(offset_.at(frame + kStep)) - std::get<double>(offset_.at(frame));
  return std::max(std::get<double>(speed_.at(frame)), 0.0) + slip / kStep;
}

void Playback::addTo(Hasher& hasher, const FrameSpan& frames) const {
  hasher.add("playback").add(frames.from).add(frames.to).add(first_).add(last_).add(fps_);
  for (const Param* param : {&speed_, &offset_}) {
    hasher.add(std::get<double>(param->at(first_))).add(param->keys.size());
    for (const Keyframe& key : param->keys)
      hasher.add(key.frame).add(static_cast<int>(key.ease)).add(key.value[0]);
  }
}

}  // namespace spindrift

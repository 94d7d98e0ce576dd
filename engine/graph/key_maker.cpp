#include "engine/graph/key_maker.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/core/frames.h"
#include "engine/core/text.h"
#include "engine/graph/playback.h"
#include "engine/graph/scripted.h"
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

/// A bare word that is no file was meant for one of the program's own.
void requireKnownName(const ParamSpec& spec, const std::string& text, const std::string& path) {
  std::error_code ignored;
  if (spec.library.empty() || text.find_first_of("/.") != std::string::npos) return;
  if (std::filesystem::exists(path, ignored)) return;
  throw Error(fmt::format("'{}' is neither built in nor a file; {}", text,
                          suggest(text, builtInNames(spec))));
}

}  // namespace

Key KeyMaker::of(const std::string& node, const FrameSpan& frames) {
  const std::tuple entry(node, frames.from, frames.to);
  if (const auto found = made_.find(entry); found != made_.end()) return found->second;

  const Node& settings = document_.at(node);
  Hasher hasher;
  try {
    if (++depth_ > kLongestChain) {
      throw Error(fmt::format("it is in a cycle, or a chain of over {} nodes", kLongestChain));
    }
    const NodeType& type = typeOf(document_, registry_, settings);
    hasher.add(type.name).add(type.version);
    if (type.usesFps) hasher.add(document_.fps);
    // A setting that a script has stopped declaring is kept, in case it comes back.
    if (!type.script) {
      for (const auto& [name, param] : settings.params) type.param(name);
    }
    if (type.fold) {
      const Playback playback(document_, type, settings);
      if (playback.retimes() || isLocked(settings)) playback.addTo(hasher, frames);
      if (isLocked(settings)) {
        addFiles(hasher, type.param(kLockParam), type.setting(settings, kLockParam), {0, 0});
      } else {
        addOutput(hasher, node, playback.sourceFrames(frames));
      }
    } else {
      addArguments(hasher, settings, FoldUse::Throughout, frames);
      if (usesTime(type, settings, frames.from)) {
        hasher.add(frames.from / document_.fps).add(frames.to / document_.fps);
      }
    }
    --depth_;
  } catch (const Error& error) {
    throw error.atNode(node);
  }
  return made_[entry] = hasher.key();
}

bool KeyMaker::usesTime(const NodeType& type, const Node& node, double frame) const {
  if (!type.usesTimeIf) return type.usesTime;
  const Arguments arguments = settings_.resolveAll(type, node, frame);
  try {
    return type.usesTimeIf(arguments, settings_.context(type, arguments, {}, progress_));
  } catch (const Error& error) {
    throw blameFile(error, type, arguments);
  }
}

void KeyMaker::addOutput(Hasher& hasher, const std::string& node, const FrameSpan& frames) {
  const Node& settings = document_.at(node);
  const FoldFrames states(document_, registry_.at(settings.type), settings);
  const size_t state = states.stateAt(frames.to);
  hasher.add(chainOf(node, frames.to)->at(state)).add(frames.from).add(frames.to);
  const double at = states.frameOf(state);
  addArguments(hasher, settings, FoldUse::Throughout, {at, std::max(at, frames.to)});
  const FrameSpan shown{std::max(frames.from, states.frameOf(0)), std::max(frames.to, at)};
  addArguments(hasher, settings, FoldUse::AtStart, shown);
  addArguments(hasher, settings, FoldUse::InOutput, shown);
}

Key KeyMaker::startKey(const Node& node, double frame) {
  const NodeType& type = registry_.at(node.type);
  const double first = document_.frames[0];
  Hasher hasher;
  hasher.add("state").add(type.name).add(type.version).add(document_.fps).add(first).add(frame);
  addArguments(hasher, node, FoldUse::AtStart, {first, first});
  addArguments(hasher, node, FoldUse::Throughout, {first, first});
  addArguments(hasher, node, FoldUse::Throughout, {frame, frame});
  return hasher.key();
}

Chain KeyMaker::chainOf(const std::string& node, double frame) {
  const Node& settings = document_.at(node);
  const FoldFrames states(document_, registry_.at(settings.type), settings);
  const size_t needed = states.stateAt(frame) + 1;
  Chain& known = chains_[node];
  if (known && known->size() >= needed) return known;

  // One key for the whole shot finds the chain that earlier requests have made. Where something is
  // wrong with a later frame, such as a missing file, the key reaches only as far as this one.
  const Key start = startKey(settings, states.frameOf(0));
  const auto keyUpTo = [&](double last) {
    Hasher hasher;
    addArguments(hasher.add(start).add(last), settings, FoldUse::Throughout,
                 {states.frameOf(0), last});
    return hasher.key();
  };
  const double reach = states.frameOf(needed - 1);
  const int depth = depth_;
  Key whole;
  try {
    whole = keyUpTo(std::max(reach, document_.frames[1]));
  } catch (const Error&) {
    depth_ = depth;
    whole = keyUpTo(reach);
  }
  Chain chain = recentChains_.find(whole);
  if (chain && chain->size() >= needed) return known = chain;

  std::vector<Key> keys = chain ? *chain : known ? *known : std::vector{start};
  for (size_t i = keys.size(); i < needed; ++i) {
    progress_.check();
    Hasher hasher;
    addArguments(hasher.add(keys.back()), settings, FoldUse::Throughout,
                 {states.frameOf(i - 1), states.frameOf(i)});
    keys.push_back(hasher.key());
  }
  known = std::make_shared<const std::vector<Key>>(std::move(keys));
  recentChains_.insert(whole, known);
  return known;
}

void KeyMaker::addArguments(Hasher& hasher, const Node& node, FoldUse use, FrameSpan frames) {
  const NodeType& type = typeOf(document_, registry_, node);
  if (type.fold && use == FoldUse::Throughout) {
    frames = frames.widened(type.fold->margin, document_.fps);
  }
  for (const ParamSpec& spec : type.params) {
    if (type.fold && spec.use != use) continue;
    addParam(hasher, spec, validated(spec, type.setting(node, spec.name)), frames);
  }
  for (const InputSpec& spec : type.inputs) {
    if (!type.fold || spec.use == use) addInput(hasher, node, spec, frames);
  }
}

void KeyMaker::addParam(Hasher& hasher, const ParamSpec& spec, const Param& param,
                        const FrameSpan& frames) {
  const auto keys = shapingKeys(param, frames.widened(spec.span, document_.fps));
  hasher.add(spec.name).add(keys.size());
  if (spec.type == ParamType::File && spec.role == FileRole::Read) {
    return addFiles(hasher, spec, param, frames);
  }
  if (keys.empty()) return addValue(hasher, valueAt(spec, param, frames.from));
  hasher.add(frames.from).add(frames.to).add(document_.fps);
  for (const Keyframe& key : keys) {
    hasher.add(key.frame).add(static_cast<int>(key.ease));
    addValue(hasher, key.value);
  }
}

void KeyMaker::addFiles(Hasher& hasher, const ParamSpec& spec, const Param& param,
                        const FrameSpan& frames) try {
  const auto& pattern = std::get<std::string>(param.value);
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
    const Arguments::Setting setting = settings_.resolve(spec, param, frame);
    requireKnownName(spec, pattern, std::get<std::string>(setting.value));
    hasher.add(settings_.contents(spec, std::get<std::string>(setting.value)));
    hasher.add(setting.files.fraction).add(setting.files.interval);
    for (const std::filesystem::path& neighbour : {setting.files.before, setting.files.after}) {
      hasher.add(neighbour.empty() ? Key() : settings_.contents(spec, neighbour));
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
  const FrameSpan read = lockedFrames(registry_.at(node.type), node, spec, frames).value_or(frames);
  for (const Link& wire : wires) {
    hasher.add(requireOutput(document_, registry_, wire, spec.kind));
    hasher.add(of(wire.node, read.widened(spec.span, document_.fps)));
    if (const auto rest = restFrameOf(registry_.at(node.type), node, spec)) {
      hasher.add(of(wire.node, {*rest, *rest}));
    }
  }
}

}  // namespace spindrift

#include "engine/graph/fold_chain.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

namespace spindrift {
namespace {

/// A frame that went to seconds and back is still that frame.
constexpr double kRounding = 1e-7;

}  // namespace

FoldFrames::FoldFrames(const Document& document, const NodeType& type, const Node& node)
    : start_(document.frames[0]) {
  if (type.fold->preRoll.empty()) return;
  const ParamSpec& spec = type.param(type.fold->preRoll);
  start_ -=
      document.fps * std::get<double>(validated(spec, type.setting(node, spec.name)).at(start_));
}

double FoldFrames::frameOf(size_t state) const {
  return state == 0 ? start_ : std::floor(start_ + kRounding) + static_cast<double>(state);
}

size_t FoldFrames::stateAt(double frame) const {
  constexpr double kMostSteps = 1e6;
  const double steps = std::floor(frame + kRounding) - std::floor(start_ + kRounding);
  if (steps > kMostSteps) {
    throw Error(fmt::format("frame {} is over a million frames after the simulation's start, at {}",
                            frame, start_));
  }
  return static_cast<size_t>(std::max(steps, 0.0));
}

Chain RecentChains::find(const Key& key) {
  const std::scoped_lock lock(mutex_);
  const auto found = std::ranges::find(chains_, key, &std::pair<Key, Chain>::first);
  if (found == chains_.end()) return nullptr;
  chains_.splice(chains_.begin(), chains_, found);
  return found->second;
}

void RecentChains::insert(const Key& key, Chain chain) {
  constexpr size_t kMostChains = 512;
  const std::scoped_lock lock(mutex_);
  chains_.remove_if([&](const auto& entry) { return entry.first == key; });
  chains_.emplace_front(key, std::move(chain));
  if (chains_.size() > kMostChains) chains_.pop_back();
}

}  // namespace spindrift

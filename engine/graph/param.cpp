#include "engine/graph/param.h"

#include <algorithm>
#include <cmath>

namespace spindrift {
namespace {

/// Fritsch and Butland's tangent: flat at the ends and at every extreme, so nothing overshoots.
double tangent(const std::vector<Keyframe>& keys, size_t key, size_t component) {
  if (key == 0 || key + 1 == keys.size()) return 0;
  const Keyframe &before = keys[key - 1], &here = keys[key], &after = keys[key + 1];
  const double left = here.frame - before.frame, right = after.frame - here.frame;
  const double in = (here.value[component] - before.value[component]) / left;
  const double out = (after.value[component] - here.value[component]) / right;
  if (in * out <= 0) return 0;
  return 3 * (left + right) / ((left + 2 * right) / in + (2 * left + right) / out);
}

std::vector<double> interpolate(const std::vector<Keyframe>& keys, double frame) {
  const auto next = std::ranges::upper_bound(keys, frame, {}, &Keyframe::frame);
  if (next == keys.begin()) return next->value;
  const size_t key = next - keys.begin() - 1;
  std::vector<double> value = keys[key].value;
  if (next == keys.end() || keys[key].ease == Ease::Step) return value;

  const double length = next->frame - keys[key].frame, t = (frame - keys[key].frame) / length;
  for (size_t c = 0; c < value.size(); ++c) {
    const double from = value[c], to = next->value[c];
    if (keys[key].ease == Ease::Linear) {
      value[c] = std::lerp(from, to, t);
    } else {
      const double bend = (1 - t) * tangent(keys, key, c) - t * tangent(keys, key + 1, c);
      value[c] = std::clamp(std::lerp(from, to, t * t * (3 - 2 * t)) + length * t * (1 - t) * bend,
                            std::min(from, to), std::max(from, to));
    }
  }
  return value;
}

}  // namespace

ParamValue Param::at(double frame) const {
  if (keys.empty()) return value;
  std::vector<double> components = interpolate(keys, frame);
  if (std::holds_alternative<double>(value)) return components.front();
  return components;
}

Param Param::withKey(double frame, const ParamValue& key) const {
  Param keyed = *this;
  auto place = std::ranges::lower_bound(keyed.keys, frame, {}, &Keyframe::frame);
  if (!hasKey(frame)) place = keyed.keys.insert(place, {frame});
  const double* number = std::get_if<double>(&key);
  place->value = number ? std::vector{*number} : std::get<std::vector<double>>(key);
  keyed.value = key;
  keyed.value = keyed.at(keyed.keys.front().frame);
  return keyed;
}

Param Param::withoutKey(double frame) const {
  Param rest{at(frame), keys};
  std::erase_if(rest.keys, [&](const Keyframe& key) { return key.frame == frame; });
  if (!rest.keys.empty()) rest.value = rest.at(rest.keys.front().frame);
  return rest;
}

bool Param::hasKey(double frame) const {
  return std::ranges::binary_search(keys, frame, {}, &Keyframe::frame);
}

}  // namespace spindrift

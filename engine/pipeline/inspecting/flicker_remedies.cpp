// A surface jumps because a key does, or because a sequence's velocity is wrong.
#include <fmt/core.h>

#include "engine/graph/frame_span.h"
#include "engine/pipeline/inspecting/remedy.h"

namespace spindrift {
namespace {

/// A curve is abrupt if its rates at two frames leave this much of its change between them
/// unexplained.
constexpr double kAbrupt = 0.3;

struct Jump {
  std::string node, param;
  double size;  ///< as a part of its slider's range
};

Vec3d vectorAt(const ParamSpec& spec, const Param& param, double frame) {
  const ParamValue value = valueAt(spec, param, frame);
  if (const auto* one = std::get_if<double>(&value)) return {*one, 0, 0};
  std::vector<double> components = std::get<std::vector<double>>(value);
  components.resize(3);
  return {components[0], components[1], components[2]};
}

std::optional<double> jumpOf(const ParamSpec& spec, const Param& param, double from, double to) {
  constexpr double kInstant = 1.0 / 16;
  const auto at = [&](double part) { return vectorAt(spec, param, std::lerp(from, to, part)); };
  const Vec3d whole = at(1) - at(0);
  if (spec.type == ParamType::Integer) return whole.x != 0 ? std::optional(1.0) : std::nullopt;
  const Vec3d rates = (at(kInstant) - at(0) + at(1) - at(1 - kInstant)) / kInstant;
  const double unexplained = (whole - rates / 2).length();
  if (unexplained <= kAbrupt * whole.length()) return std::nullopt;
  const Range range = spec.soft.value_or(spec.hard);
  return whole.length() / (range.max - range.min);
}

void addKeyRemedies(const Case& given, const Jump& jump, double from, double to,
                    Remedies& remedies) {
  const Param param{given.setting(jump.node, jump.param).value,
                    given.setting(jump.node, jump.param).keys};
  Param eased = param;
  for (Keyframe& key : eased.keys) key.ease = key.ease == Ease::Step ? Ease::Smooth : key.ease;
  if (eased != param) remedies.push_back({jump.node, jump.param, "Ease its stepped keys.", eased});
  for (const double frame : {to, from}) {
    if (!param.hasKey(frame) || param.keys.size() < 3) continue;
    remedies.push_back({jump.node, jump.param, fmt::format("Remove its key at frame {}.", frame),
                        param.withoutKey(frame)});
  }
  const ParamValue held = valueAt(given.typeOf(jump.node).param(jump.param), param, from);
  remedies.push_back({jump.node, jump.param, "Its keys jump here: hold it still.", Param{held}});
}

/// Velocities are most often wrong by a frame rate, a unit or a sign.
double usualMistakeNear(double scale, double fps) {
  for (const double usual : {1.0, fps, 1 / fps, 100.0, 0.01}) {
    if (std::abs(std::log(std::abs(scale) / usual)) < 0.3) return std::copysign(usual, scale);
  }
  return scale;
}

}  // namespace

Remedies flickerRemedies(const Case& given) {
  int branch = given.flaw.slot;
  for (int at; (at = given.examination.parents[branch]) >= 0; branch = at) {
    if (given.typeOf(given.nodeAt(at)).inputs.front().list ||
        given.has(given.nodeAt(at), "smoothing") || given.has(given.nodeAt(at), "width")) {
      break;
    }
  }
  const double fps = given.request.document.fps, from = given.request.frame;
  const double to = from + (given.examination.origin.step > 0 ? 1 : -1);
  std::vector<Jump> jumps;
  Remedies remedies, sequences;
  for (const std::string& node : given.upstreamOf(given.nodeAt(branch))) {
    for (const ParamSpec& spec : given.typeOf(node).params) {
      const Param param = given.setting(node, spec.name);
      if (param.keys.size() < 2) continue;
      if (const auto size = jumpOf(spec, param, from, to))
        jumps.push_back({node, spec.name, *size});
    }
    if (!given.has(node, "velocity_scale")) continue;
    if (given.flaw.wanted != 0) {
      const double scale = given.flaw.wanted * given.number(node, "velocity_scale");
      sequences.push_back({node, "velocity_scale", "Its velocity is in other units: scale it.",
                           Param{usualMistakeNear(scale, fps)}});
    }
    sequences.push_back({node, "path", "Write its frames in order, each with a grid called vel."});
  }
  std::ranges::stable_sort(jumps, std::greater(), &Jump::size);
  for (const Jump& jump : jumps) addKeyRemedies(given, jump, from, to, remedies);
  remedies.insert(remedies.end(), sequences.begin(), sequences.end());
  return remedies;
}

}  // namespace spindrift

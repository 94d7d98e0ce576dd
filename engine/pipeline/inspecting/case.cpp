#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/pipeline/inspecting/remedy.h"

namespace spindrift {
namespace {

/// To the digit that makes the change from `from` one of two figures.
double rounded(double value, double from) {
  if (value == from || value == 0) return value;
  const double scale =
      std::min(std::abs(value - from), std::max(std::abs(value), 0.1 * std::abs(from)));
  const int decimals = std::clamp(1 - static_cast<int>(std::floor(std::log10(scale))), 0, 12);
  return parseNumber(fmt::format("{:.{}f}", value, decimals)).value_or(value) + 0.0;
}

}  // namespace

const NodeType& Case::typeOf(const std::string& node) const {
  return evaluator.registry().at(request.document.at(node).type);
}

bool Case::has(const std::string& node, std::string_view param) const {
  return !node.empty() && std::ranges::count(typeOf(node).params, param, &ParamSpec::name) > 0;
}

Param Case::setting(const std::string& node, std::string_view param) const {
  return typeOf(node).setting(request.document.at(node), param);
}

std::vector<double> Case::numbers(const std::string& node, std::string_view param) const {
  const ParamValue value = setting(node, param).at(request.frame);
  const auto* one = std::get_if<double>(&value);
  return one ? std::vector{*one} : std::get<std::vector<double>>(value);
}

std::vector<std::string> Case::upstreamOf(const std::string& node) const {
  std::vector<std::string> names;
  for (const auto& [name, other] : request.document.nodes) {
    if (!other->bypassed && dependsOn(request.document, node, name)) names.push_back(name);
  }
  return names;
}

Remedy Case::change(const std::string& node, const std::string& param, std::vector<double> values,
                    std::string advice) const {
  const Range range = typeOf(node).param(param).hard;
  const std::vector<double> now = numbers(node, param);
  Param changed{.keys = setting(node, param).keys};
  for (size_t i = 0; i < values.size(); ++i) {
    values[i] = std::clamp(rounded(values[i], now[i]), range.min, range.max);
    // A size is scaled along its whole curve, and a position is shifted.
    const bool scales = range.min >= 0 && now[i] > 0;
    for (Keyframe& key : changed.keys) {
      const double moved =
          scales ? key.value[i] * values[i] / now[i] : key.value[i] + values[i] - now[i];
      key.value[i] = std::clamp(rounded(moved, key.value[i]), range.min, range.max);
    }
  }
  changed.value = values.size() == 1 ? ParamValue(values.front()) : ParamValue(values);
  return {node, param, std::move(advice), std::move(changed)};
}

}  // namespace spindrift

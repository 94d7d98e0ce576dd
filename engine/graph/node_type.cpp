#include "engine/graph/node_type.h"

#include "engine/graph/playback.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/core/frames.h"
#include "engine/core/text.h"

namespace spindrift {
namespace {

template <class Spec>
const Spec& named(const NodeType& type, const std::vector<Spec>& specs, std::string_view name,
                  std::string_view noun) {
  const auto found = std::ranges::find(specs, name, &Spec::name);
  if (found != specs.end()) return *found;
  std::vector<std::string> names;
  names.reserve(specs.size());
  for (const Spec& spec : specs) names.push_back(spec.name);
  throw Error(fmt::format("{} has no {} '{}'; {}", type.name, noun, name, suggest(name, names)));
}

size_t componentCount(const ParamSpec& spec) {
  const auto* vector = std::get_if<std::vector<double>>(&spec.defaultValue);
  return vector ? vector->size() : 1;
}

std::string expectation(const ParamSpec& spec) {
  switch (spec.type) {
    case ParamType::Toggle:
      return "true or false";
    case ParamType::Number:
      return "a finite number";
    case ParamType::Integer:
      return "a whole number";
    case ParamType::Vector:
      return fmt::format("a list of {} numbers", componentCount(spec));
    case ParamType::Choice:
      return "one of " + join(spec.choices, ", ");
    default:
      return "text";
  }
}

Error wrongType(const ParamSpec& spec, const ParamValue& value) {
  const auto* text = std::get_if<std::string>(&value);
  return Error("must be " + expectation(spec) + (text ? ", not \"" + *text + '"' : ""));
}

void checkNumbers(const ParamSpec& spec, const std::vector<double>& numbers) {
  if (numbers.size() != componentCount(spec)) throw wrongType(spec, numbers);
  const std::string unit = spec.unit.empty() ? "" : ' ' + spec.unit;
  for (const double x : numbers) {
    if (!std::isfinite(x)) throw Error(fmt::format("must be a finite number, not {}", x));
    if ((spec.whole || spec.type == ParamType::Integer) && x != std::round(x)) {
      throw Error(fmt::format("must be a whole number, not {}", x));
    }
    if (x < spec.hard.min || x > spec.hard.max) {
      const bool low = x < spec.hard.min;
      throw Error(fmt::format("{} is out of range: the {} is {}{}", x, low ? "minimum" : "maximum",
                              low ? spec.hard.min : spec.hard.max, unit));
    }
  }
}

void checkKeys(const ParamSpec& spec, Param& param) {
  if (!spec.keyable()) throw Error("cannot be keyed: only numbers and vectors can");
  for (const Keyframe& key : param.keys) {
    if (!(std::abs(key.frame) <= kFrameLimit)) {
      throw Error(fmt::format("has a key at frame {}, which is out of range", key.frame));
    }
    try {
      checkNumbers(spec, key.value);
    } catch (const Error& error) {
      throw Error(fmt::format("at frame {}, {}", key.frame, error.cause()));
    }
  }
  std::ranges::stable_sort(param.keys, {}, &Keyframe::frame);
  const auto twin = std::ranges::adjacent_find(param.keys, {}, &Keyframe::frame);
  if (twin != param.keys.end()) throw Error(fmt::format("has two keys at frame {}", twin->frame));
  param.value = spec.defaultValue;
  param.value = param.at(param.keys.front().frame);
}

/// Choices match whatever their case, and whether words are joined by '-', '_' or a space.
const std::string& canonicalChoice(const ParamSpec& spec, const std::string& text) {
  const auto plain = [](std::string_view choice) {
    std::string word = lowerCase(trim(choice));
    std::ranges::replace_if(
        word, [](char c) { return c == '_' || c == ' '; }, '-');
    return word;
  };
  const auto found = std::ranges::find(spec.choices, plain(text), plain);
  if (found != spec.choices.end()) return *found;
  throw Error(fmt::format("'{}' is not a choice; {}", text, suggest(text, spec.choices)));
}

}  // namespace

const ParamSpec* NodeType::findParam(std::string_view paramName) const {
  const auto found = std::ranges::find(params, paramName, &ParamSpec::name);
  return found == params.end() ? nullptr : &*found;
}

const ParamSpec& NodeType::param(std::string_view paramName) const {
  return named(*this, params, paramName, "parameter");
}

const InputSpec& NodeType::input(std::string_view inputName) const {
  return named(*this, inputs, inputName, "input");
}

const OutputSpec& NodeType::output(std::string_view outputName) const {
  return named(*this, outputs, outputName, "output");
}

Param NodeType::setting(const Node& node, std::string_view paramName) const {
  const auto found = node.params.find(paramName);
  return found == node.params.end() ? Param{param(paramName).defaultValue} : found->second;
}

bool NodeType::applies(const Node& node, const ParamSpec& spec) const {
  if (isLocked(node)) return isPlaybackParam(spec.name);
  return std::ranges::all_of(spec.when, [&](const Condition& condition) {
    const ParamValue value = setting(node, condition.param).value;
    std::string text;
    if (const auto* choice = std::get_if<std::string>(&value)) text = *choice;
    if (const auto* toggle = std::get_if<bool>(&value)) text = *toggle ? "true" : "false";
    if (const auto* count = std::get_if<double>(&value)) text = fmt::format("{:g}", *count);
    return std::ranges::find(condition.values, text) != condition.values.end();
  });
}

Param validated(const ParamSpec& spec, Param param) try {
  if (!param.keys.empty()) {
    checkKeys(spec, param);
  } else if (param.value.index() != spec.defaultValue.index()) {
    throw wrongType(spec, param.value);
  } else if (const auto* number = std::get_if<double>(&param.value)) {
    checkNumbers(spec, {*number});
  } else if (const auto* vector = std::get_if<std::vector<double>>(&param.value)) {
    checkNumbers(spec, *vector);
  } else if (spec.type == ParamType::Choice) {
    param.value = canonicalChoice(spec, std::get<std::string>(param.value));
  }
  return param;
} catch (const Error& error) {
  throw error.atParam(spec.name);
}

}  // namespace spindrift

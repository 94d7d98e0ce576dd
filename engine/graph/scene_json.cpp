#include "engine/graph/scene_json.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <set>

#include "engine/core/text.h"

namespace spindrift {
namespace {

using Json = nlohmann::json;

constexpr size_t kDeepestNesting = 64, kLongestName = 1000, kMostBytes = 100'000'000;
constexpr std::array<std::string_view, 3> kEaseNames{"smooth", "linear", "step"};

/// `stop` counts the characters read, the offending one included.
std::string syntaxCause(std::string_view text, size_t stop, std::string_view message) {
  if (stop > text.size()) return "the file ends too soon: it is truncated, or a bracket is open";
  const std::string_view before = text.substr(0, stop - 1);
  const size_t line = 1 + std::ranges::count(before, '\n');
  const std::string word = lowerCase(text.substr(before.find_last_of(" \t\n:,[-") + 1, 3));
  if (word == "nan" || word == "inf") {
    return fmt::format("line {}: NaN and infinity are not finite numbers", line);
  }
  if (trim(before).ends_with(',') && (text[stop - 1] == '}' || text[stop - 1] == ']')) {
    return fmt::format("line {}: JSON allows no comma before '{}'", line, text[stop - 1]);
  }
  message = message.substr(std::min(message.find(" - ") + 3, message.size()));
  return fmt::format("line {}: not valid JSON: {}", line,
                     message.substr(0, message.find("; last read")));
}

/// Reads ahead of the parser, to say where it would fail and to refuse what it would let by. The
/// library's own callbacks take time in the square of the number of nodes.
class Checker : public Json::json_sax_t {
 public:
  explicit Checker(std::string_view text) : text_(text) {}

  bool null() override { return true; }
  bool boolean(bool) override { return true; }
  bool number_integer(int64_t) override { return true; }
  bool number_unsigned(uint64_t) override { return true; }
  bool number_float(double, const std::string&) override { return true; }
  bool string(std::string&) override { return true; }
  bool binary(Json::binary_t&) override { return true; }

  bool start_array(size_t) override {
    if (++depth_ <= kDeepestNesting) return true;
    throw placed(fmt::format("it is nested more than {} deep", kDeepestNesting));
  }
  bool end_array() override {
    --depth_;
    return true;
  }
  bool start_object(size_t size) override {
    start_array(size);
    objects_.emplace_back();
    return true;
  }
  bool end_object() override {
    objects_.pop_back();
    return end_array();
  }

  bool key(std::string& name) override {
    Object& object = objects_.back();
    if (name.size() > kLongestName) {
      object.current = fmt::format("{:.40}...", name);
      throw placed(fmt::format("a name is more than {} characters long", kLongestName));
    }
    object.current = name;
    if (object.names.insert(name).second) return true;
    throw placed(fmt::format("'{}' is given twice", name));
  }

  bool parse_error(size_t stop, const std::string&, const Json::exception& error) override {
    constexpr int kOverflow = 406;
    throw placed(error.id == kOverflow ? "a number is too large to be finite"
                                       : syntaxCause(text_, stop, error.what()));
  }

 private:
  struct Object {
    std::set<std::string> names;
    std::string current;
  };

  Error placed(std::string cause) const {
    Error error(std::move(cause));
    if (objects_.size() < 2 || objects_[0].current != "nodes") return error;
    if (objects_.size() >= 4 && objects_[2].current == "params") {
      error = error.atParam(objects_[3].current);
    }
    return error.atNode(objects_[1].current);
  }

  std::string_view text_;
  std::vector<Object> objects_;
  size_t depth_ = 0;
};

std::vector<double> numbersFrom(const Json& json) {
  if (json.is_number()) return {json.get<double>()};
  if (!json.is_array() || !std::ranges::all_of(json, &Json::is_number)) {
    throw Error(fmt::format("{:.60} is not a finite number or a list of them", json.dump()));
  }
  return json.get<std::vector<double>>();
}

Keyframe keyFrom(const Json& json) {
  if (!json.is_array() || json.size() < 2 || json.size() > 3 || !json[0].is_number()) {
    throw Error(fmt::format("the key {:.60} is not [frame, value]", json.dump()));
  }
  Keyframe key{json[0].get<double>(), numbersFrom(json[1])};
  if (json.size() == 3) {
    const auto found =
        std::ranges::find(kEaseNames, json[2].is_string() ? json[2].get<std::string>() : "");
    if (found == kEaseNames.end()) {
      throw Error(fmt::format("a key is smooth, linear or step, not {:.60}", json[2].dump()));
    }
    key.ease = static_cast<Ease>(found - kEaseNames.begin());
  }
  return key;
}

ParamLink linkFrom(const Json& json) {
  const Json scale = json.value("scale", Json(1)), offset = json.value("offset", Json(0));
  const std::string address = json["link"].is_string() ? json["link"].get<std::string>() : "";
  const size_t dot = address.rfind('.');
  if (dot == std::string::npos || !scale.is_number() || !offset.is_number() ||
      json.size() != json.count("link") + json.count("scale") + json.count("offset")) {
    throw Error(R"(a link is written {"link": "node.param", "scale": 1, "offset": 0})");
  }
  return {address.substr(0, dot), address.substr(dot + 1), scale.get<double>(),
          offset.get<double>()};
}

}  // namespace

Json parseSceneJson(std::string_view text) {
  if (trim(text).empty()) throw Error("the file is empty");
  if (text.size() > kMostBytes) {
    throw Error(
        fmt::format("it is over {} MB, which is too large for a scene", kMostBytes / 1'000'000));
  }
  Checker checker(text);
  Json::sax_parse(text, &checker, Json::input_format_t::json, true, true);
  return Json::parse(text, nullptr, true, true);
}

Param paramFromJson(const Json& json) {
  if (json.is_boolean()) return {json.get<bool>()};
  if (json.is_number()) return {json.get<double>()};
  if (json.is_string()) return {json.get<std::string>()};
  if (!json.is_object()) return {numbersFrom(json)};
  if (json.contains("link")) return {.link = linkFrom(json)};
  if (json.size() != 1 || !json.contains("keys") || !json["keys"].is_array() ||
      json["keys"].empty()) {
    throw Error(R"(keys are written {"keys": [[frame, value], ...]}, with at least one)");
  }
  Param param;
  for (const Json& key : json["keys"]) param.keys.push_back(keyFrom(key));
  return param;
}

Param paramFromText(const ParamSpec& spec, std::string_view text) {
  const bool wantsText = std::holds_alternative<std::string>(spec.defaultValue);
  const std::string_view start = trim(text).substr(0, 1);
  const bool link = start == "{" && text.find("\"link\"") != std::string_view::npos;
  if (link || start == "\"" || (!wantsText && (start == "{" || start == "["))) {
    try {
      return paramFromJson(parseSceneJson(text));
    } catch (const Error& error) {
      throw Error(fmt::format("cannot read {}: {}", text, error.cause()));
    }
  }
  const std::string word = lowerCase(trim(text));
  if (spec.type == ParamType::Toggle) {
    if (word == "true" || word == "on" || word == "yes" || word == "1") return {true};
    if (word == "false" || word == "off" || word == "no" || word == "0") return {false};
  }
  if (!spec.keyable()) return {std::string(text)};
  std::vector<double> numbers;
  for (const std::string_view piece : split(text, ',')) {
    const std::optional<double> number = parseNumber(piece);
    if (!number) return {std::string(text)};
    numbers.push_back(*number);
  }
  if (spec.type == ParamType::Vector) return {numbers};
  return numbers.size() == 1 ? Param{numbers.front()} : Param{std::string(text)};
}

std::string jsonString(std::string_view text) {
  return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

std::string valueToJson(const ParamValue& value) {
  if (const auto* toggle = std::get_if<bool>(&value)) return *toggle ? "true" : "false";
  if (const auto* number = std::get_if<double>(&value)) return fmt::format("{}", *number);
  if (const auto* text = std::get_if<std::string>(&value)) return jsonString(*text);
  return fmt::format("[{}]", fmt::join(std::get<std::vector<double>>(value), ", "));
}

std::string paramToJson(const Param& param) {
  if (const auto& link = param.link) {
    const bool plain = link->scale == 1 && link->offset == 0;
    return fmt::format(
        R"({{"link": {}{}}})", jsonString(link->node + '.' + link->param),
        plain ? "" : fmt::format(R"(, "scale": {}, "offset": {})", link->scale, link->offset));
  }
  if (param.keys.empty()) return valueToJson(param.value);
  std::vector<std::string> keys;
  for (const Keyframe& key : param.keys) {
    const std::string ease =
        key.ease == Ease::Smooth ? "" : ", " + jsonString(kEaseNames[static_cast<int>(key.ease)]);
    const auto value = key.value.size() == 1 ? ParamValue(key.value[0]) : ParamValue(key.value);
    keys.push_back(fmt::format("[{}, {}{}]", key.frame, valueToJson(value), ease));
  }
  return fmt::format(R"({{"keys": [{}]}})", join(keys, ", "));
}

}  // namespace spindrift

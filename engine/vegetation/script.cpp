#include "engine/vegetation/script.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>

#include "engine/core/error.h"
#include "engine/core/read_file.h"
#include "engine/core/text.h"

namespace spindrift {
namespace {

constexpr std::array<std::string_view, 6> kKindNames{"curve", "hierarchy", "instance",
                                                     "mesh",  "modifier",  "motion"};
constexpr size_t kMostBytes = size_t{1} << 20;

bool isWordLetter(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; }

/// Removes a name from the start of `text`.
std::string_view takeName(std::string_view& text) {
  text = trim(text);
  const auto length =
      static_cast<size_t>(std::ranges::find_if_not(text, isWordLetter) - text.begin());
  const std::string_view name = text.substr(0, length);
  text = trim(text.substr(length));
  return name;
}

/// The text with spaces for its comments.
std::string withoutComments(std::string text) {
  for (size_t at = text.find('/'); at != std::string::npos; at = text.find('/', at + 1)) {
    const bool block = text.compare(at, 2, "/*") == 0;
    if (!block && text.compare(at, 2, "//") != 0) continue;
    const size_t close = text.find(block ? "*/" : "\n", at + 2);
    const size_t end = close == std::string::npos ? text.size() : close + (block ? 2 : 0);
    for (; at < end; ++at) text[at] = text[at] == '\n' ? '\n' : ' ';
    --at;
  }
  return text;
}

/// `0.5`, `true` or `vec3(1, 0, 0)`.
std::vector<double> literalOf(std::string_view text) {
  const std::string_view whole = text = trim(text);
  if (text == "true" || text == "false") return {text == "true" ? 1.0 : 0.0};
  if (const size_t open = text.find('('); open != std::string_view::npos && text.ends_with(')')) {
    text = text.substr(open + 1, text.size() - open - 2);
    if (!whole.starts_with("vec")) text = whole;
  }
  std::vector<double> numbers;
  for (std::string_view piece : split(text, ',')) {
    piece = trim(piece);
    if (piece.ends_with('f') || piece.ends_with('F')) piece.remove_suffix(1);
    const std::optional<double> number = parseNumber(piece);
    if (!number) throw Error(fmt::format("a default is plain numbers, not '{:.40}'", whole));
    numbers.push_back(*number);
  }
  return numbers;
}

/// `0.1 to 2+ m. How tall.`, where the range, the unit and the help may each be left out.
void readComment(ScriptParam& param, std::string_view comment) {
  param.help = comment = trim(comment);
  const size_t stop = std::min(comment.find(". "), comment.size());
  std::string_view head = comment.substr(0, stop);
  if (head.ends_with('.')) head.remove_suffix(1);
  std::vector<std::string_view> words = splitWords(head);
  if (words.size() < 3 || words.size() > 4 || words[1] != "to") return;
  const bool open = words[2].ends_with('+');
  if (open) words[2].remove_suffix(1);
  const std::optional<double> low = parseNumber(words[0]), high = parseNumber(words[2]);
  if (!low || !high) return;
  if (*low >= *high) throw Error(fmt::format("the range of '{}' must rise", param.name));
  param.range = {*low, *high};
  param.openEnded = open;
  param.unit = words.size() == 4 ? words[3] : "";
  param.help = trim(comment.substr(std::min(stop + 1, comment.size())));
}

ScriptParam paramFrom(std::string_view code, std::string_view comment) {
  const std::string_view type = takeName(code);
  ScriptParam param{{std::string(takeName(code))}};
  const size_t parts = type == "vec3" ? 3 : type == "vec2" ? 2 : 1;
  if (parts == 1 && type != "float" && type != "int" && type != "bool") {
    throw Error(fmt::format("a parameter is a float, int, bool, vec2 or vec3, not '{:.20}'", type));
  }
  param.type = type == "int"    ? UniformType::Int
               : type == "bool" ? UniformType::Bool
                                : UniformType::Float;
  if (!code.starts_with('=') || code.find(';') != code.size() - 1) {
    throw Error(fmt::format("a parameter has a line to itself: `uniform {} {} = DEFAULT;`", type,
                            param.name));
  }
  param.value = literalOf(code.substr(1, code.size() - 2));
  if (param.value.size() == 1) param.value.resize(parts, param.value.front());
  const double first = param.value.front();
  if (param.value.size() != parts || (type == "int" && first != std::round(first))) {
    throw Error(fmt::format("the default of '{}' is no {}", param.name, type));
  }
  readComment(param, comment);
  for (const double x : param.value) {
    if (param.range && (x < param.range->first || (x > param.range->second && !param.openEnded))) {
      throw Error(fmt::format("the default of '{}' is outside its range", param.name));
    }
  }
  return param;
}

class ScriptParser {
 public:
  explicit ScriptParser(Script& script) : script_(script) {}

  /// `code` is the same line without its comments.
  void parseLine(std::string_view line, std::string_view code, size_t number) {
    const size_t slashes = line.find("//");
    const std::string_view comment =
        slashes == std::string_view::npos ? "" : trim(line.substr(slashes + 2));
    code = trim(code);
    opening_ = opening_ && code.empty() && (!comment.empty() || script_.help.empty());
    if (opening_) script_.help += (script_.help.empty() ? "" : " ") + std::string(comment);

    // Ours comes first, and a second is an error.
    script_.text.append(code.starts_with("#version")  ? ""
                        : code.starts_with("#pragma") ? ""
                                                      : code);
    script_.text += '\n';
    if (code.starts_with("#pragma")) return parsePragma(code.substr(7));
    const std::string_view type = takeName(code);
    if (type == "uniform") {
      script_.params.push_back(paramFrom(code, comment));
      script_.params.back().line = number;
    } else if (const std::string_view name = takeName(code);
               !name.empty() && code.starts_with('(')) {
      if (type != "return" && type != "else") script_.functions.emplace_back(name);
    }
  }

  bool hasKind() const { return hasKind_; }

 private:
  void parsePragma(std::string_view words) {
    const std::string word = lowerCase(takeName(words));
    if (word == "kind") {
      const auto* found = std::ranges::find(kKindNames, lowerCase(words));
      const std::vector<std::string> known(kKindNames.begin(), kKindNames.end());
      if (found == kKindNames.end()) {
        throw Error(fmt::format("'{:.40}' is no kind; {}", words, suggest(words, known)));
      }
      script_.kind = static_cast<ScriptKind>(found - kKindNames.begin());
      hasKind_ = true;
    } else if (word == "default") {
      const std::string name(takeName(words));
      script_.defaults.push_back({.name = name, .value = literalOf(words)});
    } else if (word == "tube") {
      script_.tube = true;
    } else if (word != "optimize" && word != "debug" && word != "once") {
      throw Error(fmt::format("the pragmas are kind, default and tube, not '{:.40}'", word));
    }
  }

  Script& script_;
  bool opening_ = true, hasKind_ = false;
};

void requireFunctions(const Script& script) {
  const auto need = [&](std::string_view name, std::string_view signature) {
    if (script.defines(name)) return;
    throw fileError(script.name, fmt::format("a script of the kind '{}' defines `{}`",
                                             kindName(script.kind), signature));
  };
  if (script.kind == ScriptKind::Hierarchy) {
    need("shape", "Point shape(Plant plant, int strand, float s)");
    need("attach", "Joint attach(Plant plant, int strand)");
  } else if (script.kind == ScriptKind::Modifier) {
    need("modify", "Point modify(Plant plant, Point point, Along along)");
  } else if (script.kind == ScriptKind::Motion) {
    need("push", "vec3 push(Plant plant, int strand, float s)");
  } else {
    need("shape", "Point shape(Plant plant, float s)");
  }
}

}  // namespace

std::string_view kindName(ScriptKind kind) { return kKindNames.at(static_cast<size_t>(kind)); }

bool Script::defines(std::string_view function) const {
  return std::ranges::find(functions, function) != functions.end();
}

Script parseScript(std::string_view text, const std::filesystem::path& path) {
  if (text.size() > kMostBytes) throw fileError(path, "it is over a megabyte, so it is no script");
  Script script{.name = path.string()};
  ScriptParser parser(script);
  const std::string code = withoutComments(std::string(text));
  size_t number = 0;
  try {
    for (const std::string_view line : split(text, '\n')) {
      const auto at = static_cast<size_t>(line.data() - text.data());
      parser.parseLine(line, std::string_view(code).substr(at, line.size()), ++number);
    }
  } catch (const Error& error) {
    throw fileError(path, number, error.cause());
  }
  if (!parser.hasKind()) {
    throw fileError(path, "it does not say what it is: add a line such as `#pragma kind curve`");
  }
  requireFunctions(script);
  script.key = Hasher().add(script.text).add(kindName(script.kind)).key();
  return script;
}

Script readScript(const std::filesystem::path& path) { return parseScript(readText(path), path); }

}  // namespace spindrift

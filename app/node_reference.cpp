#include "app/node_reference.h"

#include <fmt/core.h>

#include <utility>

#include "engine/core/text.h"
#include "engine/graph/scene_json.h"

namespace spindrift {
namespace {

std::string defaultOf(const ParamSpec& spec) {
  if (spec.type == ParamType::Choice) return std::get<std::string>(spec.defaultValue);
  return valueToJson(spec.defaultValue) + (spec.unit.empty() || spec.unit == "°" ? "" : " ") +
         spec.unit;
}

std::string rangeOf(const ParamSpec& spec) {
  // Limits this far out only keep arithmetic safe.
  constexpr double kUnlimited = 1e6;
  if (spec.type == ParamType::Choice) return join(spec.choices, ", ");
  if (!spec.keyable() || (spec.hard.min <= -kUnlimited && spec.hard.max >= kUnlimited)) return "";
  return fmt::format("{} to {}", spec.hard.min, spec.hard.max);
}

std::string helpOf(const ParamSpec& spec) {
  std::vector<std::string> conditions;
  conditions.reserve(spec.when.size());
  for (const Condition& condition : spec.when) {
    conditions.push_back(fmt::format("{} is {}", condition.param, join(condition.values, " or ")));
  }
  return conditions.empty() ? spec.help
                            : fmt::format("{} Used when {}.", spec.help, join(conditions, " and "));
}

std::string kindOf(const InputSpec& input) {
  return fmt::format("{}{}{}", input.kind, input.list ? ", a list" : "",
                     input.optional ? ", optional" : "");
}

std::string outputsOf(const NodeType& type) {
  std::vector<std::string> outputs;
  outputs.reserve(type.outputs.size());
  for (const OutputSpec& output : type.outputs) {
    outputs.push_back(output.name == output.kind
                          ? output.name
                          : fmt::format("{} ({})", output.name, output.kind));
  }
  return join(outputs, ", ");
}

std::string wrapped(std::string_view text, size_t indent) {
  constexpr size_t kWidth = 80;
  std::string lines, line;
  for (const std::string_view word : splitWords(text)) {
    if (!line.empty() && indent + line.size() + word.size() >= kWidth) {
      lines += fmt::format("{:{}}{}\n", "", indent, std::exchange(line, ""));
    }
    line += fmt::format("{}{}", line.empty() ? "" : " ", word);
  }
  return lines + fmt::format("{:{}}{}\n", "", indent, line);
}

}  // namespace

std::string nodeSummaries(std::span<const NodeType> types) {
  std::string text;
  for (const NodeType& type : types) {
    const size_t end = std::min(type.help.find(". "), type.help.size() - 1);
    text += fmt::format("{:<18} {}\n", type.name, type.help.substr(0, end + 1));
  }
  return text;
}

std::string nodeText(const NodeType& type) {
  std::string text = type.name + '\n' + wrapped(type.help, 2);
  if (!type.inputs.empty()) text += "\nInputs\n";
  for (const InputSpec& input : type.inputs) {
    text += fmt::format("  {} ({})\n{}", input.name, kindOf(input), wrapped(input.help, 6));
  }
  if (!type.params.empty()) text += "\nParameters\n";
  for (const ParamSpec& spec : type.params) {
    const std::string range = rangeOf(spec);
    text += fmt::format("  {} = {}{}\n{}", spec.name, defaultOf(spec),
                        range.empty() ? "" : "  (" + range + ")", wrapped(helpOf(spec), 6));
  }
  return text + fmt::format("\nGives {}\n", outputsOf(type));
}

std::string nodeMarkdown(std::span<const NodeType> types) {
  std::string page =
      "# Nodes\n\n`spindrift nodes --markdown` writes this page from the nodes' "
      "declarations.\n";
  for (const NodeType& type : types) {
    page += fmt::format("\n## {}\n\n{}\n\nGives: {}.\n", type.name, type.help, outputsOf(type));
    if (!type.inputs.empty()) page += "\n| Input | Kind | |\n|---|---|---|\n";
    for (const InputSpec& input : type.inputs) {
      page += fmt::format("| `{}` | {} | {} |\n", input.name, kindOf(input), input.help);
    }
    if (!type.params.empty()) page += "\n| Parameter | Default | Range | |\n|---|---|---|---|\n";
    for (const ParamSpec& spec : type.params) {
      page += fmt::format("| `{}` | {} | {} | {} |\n", spec.name, defaultOf(spec), rangeOf(spec),
                          helpOf(spec));
    }
  }
  return page;
}

}  // namespace spindrift

#include "app/command_reference.h"

#include <fmt/core.h>

#include "engine/core/text.h"

namespace spindrift {
namespace {

bool isList(const Option& option) {
  return std::holds_alternative<std::vector<std::string>*>(option.target);
}

/// A bar would end a table's cell, even between backquotes.
std::string cell(std::string_view text) {
  std::string result;
  for (const char c : text) result += c == '|' ? "\\|" : std::string(1, c);
  return result;
}

std::string tableOf(std::span<const Option> options) {
  std::string text = "| Argument | Value | Meaning |\n|---|---|---|\n";
  for (const Option& option : options) {
    std::vector<std::string> names;
    for (const std::string_view name : split(option.names, ','))
      names.push_back(fmt::format("`{}`", name));
    text +=
        fmt::format("| {} | {} | {} |\n", join(names, ", "),
                    option.value.empty() ? "" : '`' + cell(option.value) + '`', cell(option.help));
  }
  return text;
}

std::string synopsisOf(const Command& command) {
  std::string text = "spindrift " + command.name;
  for (const Option& option : command.options) {
    if (!option.isFlag()) {
      const std::string word = option.names + (isList(option) ? "..." : "");
      text += option.required ? ' ' + word : " [" + word + ']';
    } else if (option.required) {
      text += fmt::format(" {} {}", split(option.names, ',').front(), option.value);
    }
  }
  return text;
}

}  // namespace

std::string commandMarkdown(std::span<const Command> commands, std::span<const Option> everywhere) {
  std::string text = R"(# Command reference

`./run describe markdown` generates this page from the commands' declarations. [commands.md](commands.md) has the
conventions that they share, and examples. With no command, `spindrift [SCENE]` opens the [editor](editor.md).

| Command | Does |
|---|---|
)";
  for (const Command& command : commands) {
    text += fmt::format("| [`{0}`](#{0}) | {1} |\n", command.name, cell(command.help));
  }
  text += "\nEvery command takes `--help`, and these:\n\n" + tableOf(everywhere);
  for (const Command& command : commands) {
    text += fmt::format("\n## {}\n\n`{}`\n\n{}\n\n{}", command.name, synopsisOf(command),
                        command.help, tableOf(command.options));
  }
  return text;
}

}  // namespace spindrift

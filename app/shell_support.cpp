#include "app/shell_support.h"

#include <fmt/core.h>

#include "engine/core/text.h"

namespace spindrift {
namespace {

std::vector<Option> optionsOf(const Command& command, std::span<const Option> everywhere) {
  std::vector<Option> options = command.options;
  options.insert(options.end(), everywhere.begin(), everywhere.end());
  return options;
}

/// The words of a value such as "local|slurm", with spaces between; or nothing.
std::string choicesOf(const Option& option) {
  std::string words = option.value.find('|') == std::string::npos ? "" : option.value;
  std::ranges::replace(words, '|', ' ');
  return words;
}

std::string escaped(std::string_view text, std::string_view special, std::string_view before) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) result += before;
    result += c;
  }
  return result;
}

std::string roff(std::string_view text) { return "\\&" + escaped(text, "-\\", "\\"); }

std::string roffOptions(std::span<const Option> options) {
  std::string text;
  for (const Option& option : options) {
    text += fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(option.names), roff(option.value),
                        roff(option.help));
  }
  return text;
}

/// For the inside of single quotes.
std::string zshText(std::string_view text) {
  return escaped(escaped(text, "[]:", "\\"), "'", "'\\'");
}

}  // namespace

std::string manualPage(std::span<const Command> commands, std::span<const Option> everywhere) {
  std::string text = R"(.TH SPINDRIFT 1 "" Spindrift
.SH NAME
spindrift \- film water and vegetation in a node graph
.SH SYNOPSIS
.B spindrift
.RI [ SCENE ]
.br
.B spindrift
.I COMMAND
.RI [ ARGUMENT ...]
.SH DESCRIPTION
With no command, it opens the editor. The commands need no display.
Results go to standard output, and progress and warnings to standard error.
Lengths are in metres, and Y is up.
.SH OPTIONS
)" + roffOptions(everywhere) +
                     ".SH COMMANDS\n";
  for (const Command& command : commands) {
    text += ".SS spindrift " + command.name;
    for (const Option& option : command.options) {
      if (!option.isFlag())
        text += option.required ? ' ' + option.names : " [" + option.names + ']';
    }
    text += '\n' + roff(command.help) + '\n' + roffOptions(command.options);
  }
  return text + R"(.SH ENVIRONMENT
.TP
.B SPINDRIFT_CACHE
The folder of the disk cache, which also holds submitted jobs.
.TP
.B SPINDRIFT_CACHE_GB
Its limit; 20 by default.
.SH EXIT STATUS
0 on success, 1 on bad input or failure, 2 on a wrong call, and 130 if it is interrupted.
.SH SEE ALSO
The manual is in share/doc/spindrift, and the examples are in share/spindrift/examples,
beside the bin folder that holds the program.
)";
}

std::string bashCompletion(std::span<const Command> commands, std::span<const Option> everywhere) {
  std::string names, cases;
  for (const Command& command : commands) {
    names += command.name + ' ';
    std::string flags = "--help";
    for (const Option& option : optionsOf(command, everywhere)) {
      const std::string choices = choicesOf(option);
      if (!option.isFlag() && !choices.empty()) {
        cases += fmt::format("    '{0} {0}') choices='{1}' ;;&\n", command.name, choices);
      }
      for (const std::string_view name :
           option.isFlag() ? split(option.names, ',') : splitWords("")) {
        flags += fmt::format(" {}", name);
        if (choices.empty()) continue;
        cases += fmt::format("    '{} {}') choices='{}' ;;&\n", command.name, name, choices);
      }
    }
    cases += fmt::format("    '{} '*) flags='{}' ;;\n", command.name, flags);
  }
  return fmt::format(R"sh(_spindrift() {{
  local word=$2 choices='' flags='--help --version'
  case "${{COMP_WORDS[1]}} $3" in
{}  esac
  ((COMP_CWORD > 1)) || choices='{}'
  [[ $word != -* ]] || choices=$flags
  mapfile -t COMPREPLY < <(compgen -W "$choices" -- "$word")
}}
complete -o default -F _spindrift spindrift
)sh",
                     cases, trim(names));
}

std::string zshCompletion(std::span<const Command> commands, std::span<const Option> everywhere) {
  std::string names, cases;
  for (const Command& command : commands) {
    names += fmt::format("    '{}:{}'\n", command.name, escaped(command.help, "'", "'\\'"));
    cases += fmt::format("  {}) _arguments", command.name);
    for (const Option& option : optionsOf(command, everywhere)) {
      const std::string choices = choicesOf(option);
      const std::string action = choices.empty() ? "_files" : '(' + choices + ')';
      if (!option.isFlag() && !choices.empty())
        cases += fmt::format(" \\\n    '1:action:{}'", action);
      for (const std::string_view name :
           option.isFlag() ? split(option.names, ',') : splitWords("")) {
        cases += fmt::format(
            " \\\n    '*{}[{}]{}'", name, zshText(option.help),
            option.value.empty() ? "" : fmt::format(":{}:{}", zshText(option.value), action));
      }
    }
    cases += " \\\n    '*:file:_files' ;;\n";
  }
  return fmt::format(R"(#compdef spindrift
if ((CURRENT == 2)); then
  local -a names=(
{}  )
  _describe command names
  _files -g '*.spin'
  return
fi
shift words
((CURRENT--))
case $words[1] in
{}esac
)",
                     names, cases);
}

}  // namespace spindrift

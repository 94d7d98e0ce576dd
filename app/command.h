// A command of the program: its options, and what it does with them.
#pragma once

#include <functional>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

#include "app/console.h"

namespace spindrift {

/// A call that is wrong whatever the files hold. It exits with status 2, where an Error gives 1.
struct UsageError : std::runtime_error {
  using std::runtime_error::runtime_error;
};

struct Option {
  std::string names;  ///< "SCENE" for an argument in order, or "-o,--output"
  std::string value;  ///< what the help calls its value: "PATH"
  std::string help;
  std::variant<bool*, std::string*, std::vector<std::string>*> target;
  bool required = false;

  bool isFlag() const { return names.starts_with('-'); }
};

struct Command {
  std::string name, help;
  std::vector<Option> options;
  /// Owns the options' targets. It writes results to standard output, and throws on failure.
  std::function<void(Console&)> run;
};

Command autoSimCommand();
Command bakeCommand();
Command cacheCommand();
Command describeCommand();
Command exportCommand();
Command farmCommand();
Command infoCommand();
Command inspectCommand();
Command lockCommand();
Command nodesCommand();
Command probeCommand();
Command publishCommand();
Command renderCommand();
Command splashCommand();
Command submitCommand();
Command versionsCommand();

/// In the order in which the help lists them.
std::vector<Command> allCommands();

/// The numbers of an option's value, between separators. Throws a UsageError that shows `form`
/// unless there are `count` of them, each from `least` to `most`.
struct NumberForm {
  std::string_view option, form;
  size_t count;
  double least, most;
  bool whole = false;
  char separator = ',';

  std::vector<double> parse(std::string_view text) const;
};

}  // namespace spindrift

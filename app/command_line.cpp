#include "app/command_line.h"

#include <CLI/App.hpp>
#include <CLI/Config.hpp>
#include <CLI/Formatter.hpp>
#include <filesystem>

#include "engine/core/text.h"

namespace spindrift {
namespace {

void add(CLI::App& app, const Option& option) {
  CLI::Option* added = nullptr;
  if (auto* const* flag = std::get_if<bool*>(&option.target)) {
    app.add_flag(option.names, **flag, option.help);
    return;
  }
  if (auto* const* text = std::get_if<std::string*>(&option.target)) {
    added = app.add_option(option.names, **text, option.help);
    if (added->nonpositional()) added->take_last();
  } else {
    added = app.add_option(option.names, *std::get<std::vector<std::string>*>(option.target),
                           option.help);
    if (added->nonpositional()) added->allow_extra_args(false);
  }
  added->type_name(option.value)->required(option.required);
}

/// A first word that is no command is a scene for the editor, unless it cannot be one.
void refuseUnknownCommand(std::span<const Command> commands, const std::string& word) {
  std::vector<std::string> names;
  for (const Command& command : commands) names.push_back(command.name);
  std::error_code ignored;
  if (word.starts_with('-') || word.find_first_of("./") != std::string::npos ||
      std::ranges::find(names, word) != names.end() ||
      std::filesystem::is_regular_file(word, ignored)) {
    return;
  }
  throw UsageError("there is no command '" + word + "'; " + suggest(word, names));
}

}  // namespace

std::vector<Option> commonOptions(Call& call) {
  return {
      {"--threads", "N", "How many threads to use; by default all.", &call.threads},
      {"--cache", "DIR",
       "The folder of the disk cache; by default $SPINDRIFT_CACHE, or ~/.cache/spindrift/results.",
       &call.cache},
      {"-q,--quiet", "", "Shows no progress.", &call.quiet}};
}

std::optional<Call> parseCommandLine(std::span<const Command> commands, const std::string& version,
                                     int argc, const char* const* argv) {
  Call call;
  const std::vector<Option> everywhere = commonOptions(call);

  CLI::App app("Spindrift: film water in a node graph. With no command it opens the editor.",
               "spindrift");
  app.set_version_flag("--version", "spindrift " + version);
  app.require_subcommand(0, 1);
  add(app, {"SCENE", "", "A .spin file to open in the editor.", &call.scene});
  for (const Option& option : everywhere) add(app, option);
  for (const Command& command : commands) {
    CLI::App& own = *app.add_subcommand(command.name, command.help);
    for (const Option& option : command.options) add(own, option);
    for (const Option& option : everywhere) add(own, option);
    own.callback([&call, &command] { call.command = &command; });
  }

  if (argc > 1) refuseUnknownCommand(commands, argv[1]);
  try {
    app.parse(argc, argv);
  } catch (const CLI::Success& answer) {
    app.exit(answer);
    return {};
  } catch (const CLI::ParseError& error) {
    throw UsageError(error.what());
  }
  if (call.command && !call.scene.empty()) throw UsageError("the command must come first");
  return call;
}

}  // namespace spindrift

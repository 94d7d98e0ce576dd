// Reads the program's arguments. CLI11, which is slow to compile, stays behind this.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/command.h"

namespace spindrift {

struct Call {
  const Command* command = nullptr;  ///< none opens the editor
  std::string scene;                 ///< for the editor
  std::string threads, cache;
  bool quiet = false;
};

/// Those that every command takes, which fill in `call`.
std::vector<Option> commonOptions(Call& call);

/// Fills in the chosen command's options. Gives nothing if it has answered --help or --version
/// itself, and throws a UsageError on a wrong call.
std::optional<Call> parseCommandLine(std::span<const Command> commands, const std::string& version,
                                     int argc, const char* const* argv);

}  // namespace spindrift

// The manual page and the shells' completions, from the commands' own declarations.
#pragma once

#include <span>
#include <string>

#include "app/command.h"

namespace spindrift {

/// `everywhere` are the options that every command takes.
std::string manualPage(std::span<const Command> commands, std::span<const Option> everywhere);
std::string bashCompletion(std::span<const Command> commands, std::span<const Option> everywhere);
std::string zshCompletion(std::span<const Command> commands, std::span<const Option> everywhere);

}  // namespace spindrift

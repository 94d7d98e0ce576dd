// The command reference, from the commands' own declarations.
#pragma once

#include <span>
#include <string>

#include "app/command.h"

namespace spindrift {

/// The page docs/command-reference.md. `everywhere` are the options that every command takes.
std::string commandMarkdown(std::span<const Command> commands, std::span<const Option> everywhere);

}  // namespace spindrift

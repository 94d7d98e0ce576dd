#include "app/command.h"

#include <fmt/core.h>

#include <cmath>

#include "engine/core/text.h"

namespace spindrift {

std::vector<Command> allCommands() {
  return {exportCommand(),  renderCommand(),  probeCommand(),    infoCommand(),
          inspectCommand(), bakeCommand(),    autoSimCommand(),  splashCommand(),
          lockCommand(),    publishCommand(), versionsCommand(), submitCommand(),
          farmCommand(),    cacheCommand(),   nodesCommand(),    describeCommand()};
}

std::vector<double> NumberForm::parse(std::string_view text) const {
  const std::string lower = lowerCase(text);
  const std::vector<std::string_view> pieces = split(lower, separator);
  std::vector<double> numbers;
  for (const std::string_view piece : pieces) {
    const std::optional<double> x = parseNumber(piece);
    if (x && *x >= least && *x <= most && (!whole || *x == std::round(*x))) numbers.push_back(*x);
  }
  if (pieces.size() != count || numbers.size() != count) {
    throw UsageError(
        fmt::format("{} takes {} from {} to {}, not '{}'", option, form, least, most, text));
  }
  return numbers;
}

}  // namespace spindrift

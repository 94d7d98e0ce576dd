#include <fmt/core.h>

#include <memory>

#include "app/command_line.h"
#include "app/command_reference.h"
#include "app/shell_support.h"

namespace spindrift {

Command describeCommand() {
  const auto form = std::make_shared<std::string>();
  return {"describe",
          "Prints the manual page, the command reference, or a shell's completion.",
          {{"FORM", "man|markdown|bash|zsh", "Which to print.", form.get(), true}},
          [form](Console& console) {
            const auto write = *form == "man"        ? manualPage
                               : *form == "markdown" ? commandMarkdown
                               : *form == "bash"     ? bashCompletion
                               : *form == "zsh"      ? zshCompletion
                                                     : nullptr;
            if (!write)
              throw UsageError(
                  fmt::format("describe takes man, markdown, bash or zsh, not '{}'", *form));
            Call unused;
            console.print(write(allCommands(), commonOptions(unused)));
          }};
}

}  // namespace spindrift

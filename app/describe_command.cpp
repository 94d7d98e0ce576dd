#include <fmt/core.h>

#include <memory>

#include "app/command_line.h"
#include "app/shell_support.h"

namespace spindrift {

Command describeCommand() {
  const auto form = std::make_shared<std::string>();
  return {"describe",
          "Prints the manual page, or a shell's completion.",
          {{"FORM", "man|bash|zsh", "Which.", form.get(), true}},
          [form](Console& console) {
            const auto write = *form == "man"    ? manualPage
                               : *form == "bash" ? bashCompletion
                               : *form == "zsh"  ? zshCompletion
                                                 : nullptr;
            if (!write)
              throw UsageError(fmt::format("describe takes man, bash or zsh, not '{}'", *form));
            Call unused;
            console.print(write(allCommands(), commonOptions(unused)));
          }};
}

}  // namespace spindrift

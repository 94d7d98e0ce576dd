#include <fmt/core.h>

#include <cstdlib>
#include <optional>

#include "app/command_line.h"
#include "engine/core/frames.h"
#include "engine/core/parallel.h"
#include "ui/editor.h"

namespace spindrift {
namespace {

enum ExitStatus { kSuccess = 0, kFailure = 1, kWrongCall = 2, kInterrupted = 130 };

int run(int argc, const char* const* argv) {
  const std::vector<Command> commands = allCommands();
  const std::optional<Call> call = parseCommandLine(commands, SPINDRIFT_VERSION, argc, argv);
  if (!call) return kSuccess;

  std::optional<ThreadLimit> limit;
  if (!call->threads.empty()) {
    const NumberForm form{"--threads", "a count", 1, 1, 4096, true};
    const auto threads = static_cast<int>(form.parse(call->threads).front());
    limit.emplace(threads);
    setenv("LP_NUM_THREADS", std::to_string(threads).c_str(), 0);  // llvmpipe has its own.
  }
  // Every evaluator of this process, the editor's too, finds the folder through cacheOptions().
  if (!call->cache.empty()) setenv("SPINDRIFT_CACHE", expandPath(call->cache, "").c_str(), 1);
  if (!call->command) return runEditor(call->scene);
  Console console(call->quiet);
  call->command->run(console);
  return kSuccess;
}

int fail(ExitStatus status, std::string_view message) {
  std::fputs(fmt::format("spindrift: {}\n", oneLine(message)).c_str(), stderr);
  return status;
}

}  // namespace
}  // namespace spindrift

int main(int argc, char** argv) {
  using namespace spindrift;
  try {
    return run(argc, argv);
  } catch (const UsageError& error) {
    return fail(kWrongCall, std::string(error.what()) + " (see spindrift --help)");
  } catch (const Cancelled&) {
    return fail(kInterrupted, "interrupted");
  } catch (const std::bad_alloc&) {
    return fail(kFailure, "ran out of memory");
  } catch (const std::exception& error) {
    return fail(kFailure, error.what());
  }
}

#include <spawn.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>

#include "engine/core/error.h"
#include "engine/core/resources.h"
#include "tests/bench/usd/bench.h"

namespace spindrift::bench {

Finished runProgram(std::vector<std::string> words) {
  std::vector<char*> arguments(words.size() + 1);
  std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
  const int log = memfd_create("log", MFD_CLOEXEC);
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, log, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, log, STDERR_FILENO);
  pid_t child = 0;
  int status = -1;
  rusage usage{};
  if (posix_spawnp(&child, arguments[0], &files, nullptr, arguments.data(), environ) == 0) {
    wait4(child, &status, 0, &usage);
  }
  posix_spawn_file_actions_destroy(&files);
  std::string output(lseek(log, 0, SEEK_END), '\0');
  output.resize(std::max<ssize_t>(pread(log, output.data(), output.size(), 0), 0));
  close(log);
  return {status == 0, output, 1024.0 * static_cast<double>(usage.ru_maxrss)};
}

Finished runExport(const std::filesystem::path& folder, const std::vector<std::string>& words) {
  std::vector<std::string> call{assetFolder().parent_path().parent_path() / "bin/spindrift",
                                "export", "--quiet", "--cache", folder / "cache"};
  call.insert(call.end(), words.begin(), words.end());
  Finished finished = runProgram(call);
  if (!finished.succeeded) throw Error(finished.output);
  return finished;
}

}  // namespace spindrift::bench

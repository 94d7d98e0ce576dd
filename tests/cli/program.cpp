#include "tests/cli/program.h"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include "engine/core/read_file.h"
#include "engine/core/text.h"

namespace spindrift::test {

namespace fs = std::filesystem;

Outcome Program::run(const std::vector<std::string>& words,
                     const std::vector<std::string>& prefix) const {
  const ScratchFolder home;
  std::vector<std::string> call{
      "env", "-u", "DISPLAY", "-u", "WAYLAND_DISPLAY", "-u", "QT_QPA_PLATFORM"};
  call.push_back("XDG_CACHE_HOME=" + (home / "cache").string());
  call.insert(call.end(), prefix.begin(), prefix.end());
  call.push_back(fs::read_symlink("/proc/self/exe").parent_path() / "spindrift");
  call.insert(call.end(), words.begin(), words.end());
  return runOther(std::move(call));
}

Outcome Program::runOther(std::vector<std::string> call) const {
  const ScratchFolder streams;
  std::vector<char*> argv(call.size() + 1);
  std::ranges::transform(call, argv.begin(), [](std::string& word) { return word.data(); });

  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_addchdir_np(&actions, folder.path().c_str());
  posix_spawn_file_actions_addopen(&actions, 1, (streams / "out").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  posix_spawn_file_actions_addopen(&actions, 2, (streams / "err").c_str(), O_WRONLY | O_CREAT,
                                   0600);
  pid_t child = 0;
  int status = 0;
  EXPECT_EQ(posix_spawnp(&child, argv[0], &actions, nullptr, argv.data(), environ), 0);
  waitpid(child, &status, 0);
  posix_spawn_file_actions_destroy(&actions);
  return {WIFEXITED(status) ? WEXITSTATUS(status) : -WTERMSIG(status), readBytes(streams / "out"),
          readBytes(streams / "err")};
}

Outcome Program::run(std::string_view line) const {
  const std::vector<std::string_view> words = splitWords(line);
  return run(std::vector<std::string>(words.begin(), words.end()));
}

void Program::writeScene(const std::string& nodes) const {
  folder.write("shot.spin", R"({"spindrift": 1, "frames": [1, 3], "nodes": {)" + nodes + "}}");
}

std::vector<std::string> Program::files() const {
  std::vector<std::string> names;
  for (const auto& entry : fs::recursive_directory_iterator(folder.path())) {
    if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(folder.path()));
  }
  std::ranges::sort(names);
  return names;
}

void Program::expectRefusal(std::string_view line, int status,
                            const std::vector<std::string>& words) const {
  SCOPED_TRACE(line);
  const std::vector<std::string> before = files();
  const Outcome outcome = run(line);
  EXPECT_EQ(outcome.status, status);
  EXPECT_EQ(outcome.out, "");
  EXPECT_EQ(std::ranges::count(outcome.err, '\n'), 1) << outcome.err;
  for (const std::string& word : words) EXPECT_THAT(outcome.err, testing::HasSubstr(word));
  EXPECT_EQ(files(), before);
}

}  // namespace spindrift::test

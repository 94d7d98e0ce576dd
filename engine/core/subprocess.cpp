#include "engine/core/subprocess.h"

#include <fcntl.h>
#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstring>
#include <system_error>
#include <thread>

#include "engine/core/descriptor.h"
#include "engine/core/error.h"

namespace spindrift {
namespace {

Descriptor openLog(const std::filesystem::path& log) {
  return {log, O_WRONLY | O_CREAT | O_APPEND};
}

pid_t spawn(std::vector<std::string> command, int out, int err, int flags = 0, int held = -1) {
  std::vector<char*> words(command.size() + 1);
  std::ranges::transform(command, words.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
  posix_spawn_file_actions_adddup2(&files, out, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, err, STDERR_FILENO);
  if (held >= 0) posix_spawn_file_actions_adddup2(&files, held, held);  // It stays open.
  // A command blocks the signals that it waits for, and a child would inherit that.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  sigset_t none;
  sigemptyset(&none);
  posix_spawnattr_setsigmask(&attributes, &none);
  posix_spawnattr_setflags(&attributes, static_cast<short>(POSIX_SPAWN_SETSIGMASK | flags));
  pid_t child = 0;
  const int error = posix_spawnp(&child, words[0], &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  if (error == ENOENT) throw Error(fmt::format("there is no program '{}'", command[0]));
  if (error != 0) {
    throw Error(fmt::format("'{}' cannot be started: {}", command[0],
                            std::generic_category().message(error)));
  }
  return child;
}

Exit exitOf(int status) {
  return WIFSIGNALED(status) ? Exit{0, WTERMSIG(status)} : Exit{WEXITSTATUS(status), 0};
}

Exit await(pid_t child) {
  int status = 0;
  while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
  }
  return exitOf(status);
}

std::string contentsOf(const Descriptor& file) {
  std::string bytes(std::max<off_t>(lseek(file.number(), 0, SEEK_END), 0), '\0');
  bytes.resize(std::max<ssize_t>(pread(file.number(), bytes.data(), bytes.size(), 0), 0));
  return bytes;
}

}  // namespace

std::string Exit::text() const {
  if (signal == 0) return fmt::format("exited with status {}", status);
  const char* name = sigdescr_np(signal);
  return fmt::format("was ended by signal {} ({})", signal, name ? name : "unknown");
}

Subprocess::Subprocess(const std::vector<std::string>& command, const std::filesystem::path& log) {
  const Descriptor file = openLog(log);
  id_ = spawn(command, file.number(), file.number());
}

Subprocess::~Subprocess() {
  if (exit_) return;
  kill(id_, SIGKILL);
  await(id_);
}

std::optional<Exit> Subprocess::poll() {
  if (int status = 0; !exit_ && waitpid(id_, &status, WNOHANG) != 0) exit_ = exitOf(status);
  return exit_;
}

void Subprocess::terminate() const {
  if (!exit_) kill(id_, SIGTERM);
}

void startDetached(const std::vector<std::string>& command, const std::filesystem::path& log,
                   int held) {
  const Descriptor file = openLog(log);
  const pid_t child = spawn(command, file.number(), file.number(), POSIX_SPAWN_SETSID, held);
  std::thread([child] { await(child); }).detach();  // Or it would be left a zombie.
}

Captured capture(const std::vector<std::string>& command) {
  const Descriptor out(memfd_create("out", MFD_CLOEXEC)), err(memfd_create("err", MFD_CLOEXEC));
  const Exit exit = await(spawn(command, out.number(), err.number()));
  return {exit, contentsOf(out), contentsOf(err)};
}

}  // namespace spindrift

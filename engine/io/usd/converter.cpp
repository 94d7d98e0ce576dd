#include "engine/io/usd/converter.h"

#include <fcntl.h>
#include <poll.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <utility>

#include "engine/core/archive.h"
#include "engine/core/text.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

constexpr const char* kVariable = "SPINDRIFT_USD_CONVERTER";

/// Sends or receives all of the bytes, and says whether the other end stayed for them.
bool transfer(int socket, short direction, char* bytes, size_t size, const Progress& progress) {
  constexpr int kMilliseconds = 20;
  pollfd ready{socket, direction, 0};
  for (size_t done = 0; done < size;) {
    progress.check();
    if (poll(&ready, 1, kMilliseconds) <= 0) continue;
    const ssize_t moved =
        direction == POLLIN ? recv(socket, bytes + done, size - done, MSG_DONTWAIT)
                            : send(socket, bytes + done, size - done, MSG_DONTWAIT | MSG_NOSIGNAL);
    if (moved == 0 || (moved < 0 && errno != EAGAIN && errno != EINTR)) return false;
    done += std::max<ssize_t>(moved, 0);
  }
  return true;
}

/// Gives 0, or the reason why it could not be started.
int spawn(const fs::path& program, int socket, int arrays, int log, pid_t& child) {
  // Any of these may be on the very number that another is to take.
  constexpr int kAside = 10;
  const std::array<std::pair<int, int>, 4> moves{
      {{fcntl(socket, F_DUPFD_CLOEXEC, kAside), usd::kSocket},
       {fcntl(arrays, F_DUPFD_CLOEXEC, kAside), usd::kArrays},
       {fcntl(log, F_DUPFD_CLOEXEC, kAside), STDOUT_FILENO},
       {fcntl(log, F_DUPFD_CLOEXEC, kAside), STDERR_FILENO}}};
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  for (const auto& [from, to] : moves) {
    if (from >= 0) posix_spawn_file_actions_adddup2(&files, from, to);
  }
  // In a group of its own it does not hear Ctrl+C, which is for its parent to act on.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  std::string name = program, protocol = usd::kProtocol;
  const std::array<char*, 3> words{name.data(), protocol.data(), nullptr};
  const int error = posix_spawn(&child, name.c_str(), &files, &attributes, words.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  for (const auto& [from, to] : moves) {
    if (from >= 0) close(from);
  }
  return error;
}

std::string lastWords(int log) {
  std::string text(400, '\0');
  text.resize(std::max<ssize_t>(pread(log, text.data(), text.size(), 0), 0));
  const std::string_view line = trim(text).substr(0, trim(text).find('\n'));
  // OpenUSD frames its report of a crash with dashes.
  return line.empty() || line.starts_with('-') ? "the file may be damaged, or too large for memory"
                                               : std::string(line);
}

}  // namespace

bool isUsdPath(const fs::path& path) {
  return std::ranges::count(kUsdExtensions, lowerCase(path.extension().string())) > 0;
}

std::optional<fs::path> findUsdConverter() {
  const fs::path programs = fs::read_symlink("/proc/self/exe").parent_path();
  std::vector<fs::path> places{programs / "spindrift-usd",
                               programs.parent_path() / "libexec/spindrift/spindrift-usd"};
  if (const char* named = std::getenv(kVariable); named && *named) places = {named};
  for (const fs::path& place : places) {
    if (access(place.c_str(), X_OK) == 0) return place;
  }
  return {};
}

fs::path requireUsdConverter(const fs::path& file) {
  if (const std::optional<fs::path> found = findUsdConverter()) return *found;
  throw fileError(file,
                  std::string("USD needs the OpenUSD converter: install micromamba, or set "
                              "SPINDRIFT_USD_ROOT to a build of OpenUSD, and run './run usd' in "
                              "Spindrift's source; or point ") +
                      kVariable + " at a spindrift-usd");
}

usd::Answer UsdConverter::ask(const fs::path& file, const usd::Question& question,
                              const Progress& progress) try {
  const std::string asked = toBytes(question);
  std::optional<std::string> bytes = process_ != 0 ? exchange(asked, progress) : std::nullopt;
  if (!bytes) {
    start(file);
    bytes = exchange(asked, progress);
  }
  if (!bytes) throw fileError(file, "the USD converter stopped: " + lastWords(log_));
  auto answer = fromBytes<usd::Answer>(*bytes);
  if (const auto* failure = std::get_if<usd::Failure>(&answer)) {
    throw fileError(file, failure->cause);
  }
  return answer;
} catch (...) {
  stop();
  throw;
}

void UsdConverter::start(const fs::path& file) {
  stop();
  const fs::path program = requireUsdConverter(file);
  log_ = memfd_create("spindrift-usd", MFD_CLOEXEC);
  std::array<int, 2> ends{-1, -1};
  int error = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? 0 : errno;
  if (error == 0) {
    socket_ = ends[0];
    error = spawn(program, ends[1], arrays_, log_, process_);
    close(ends[1]);
  }
  if (error == 0) return;
  process_ = 0;
  throw fileError(
      file, program.string() + " cannot be started: " + std::generic_category().message(error));
}

void UsdConverter::stop() {
  if (process_ != 0) {
    kill(process_, SIGKILL);
    waitpid(std::exchange(process_, 0), nullptr, 0);
  }
  if (socket_ >= 0) close(std::exchange(socket_, -1));
  if (log_ >= 0) close(std::exchange(log_, -1));
}

std::optional<std::string> UsdConverter::exchange(const std::string& question,
                                                  const Progress& progress) const {
  uint64_t size = question.size();
  std::string bytes = toBytes(size) + question;
  if (!transfer(socket_, POLLOUT, bytes.data(), bytes.size(), progress) ||
      !transfer(socket_, POLLIN, reinterpret_cast<char*>(&size), sizeof size, progress)) {
    return {};
  }
  bytes.resize(size);
  if (!transfer(socket_, POLLIN, bytes.data(), size, progress)) return {};
  return bytes;
}

}  // namespace spindrift

#include "engine/io/movie.h"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <string>
#include <thread>
#include <vector>

#include "engine/core/error.h"
#include "engine/core/text.h"

namespace spindrift {
namespace {

std::vector<std::string> commandFor(const std::filesystem::path& path, const Vec2i& size,
                                    double fps) {
  // The bytes depend on the number of threads, so it is the same on every machine.
  const std::string words = fmt::format(
      "ffmpeg -nostdin -loglevel error -y -f rawvideo -pixel_format rgba -video_size {}x{} "
      "-framerate {} -i pipe:0 -vf scale=out_color_matrix=bt709 -c:v libx264 -preset fast -crf 17 "
      "-pix_fmt yuv420p -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1 "
      "-threads 4 -movflags +faststart -f mp4",
      size.x, size.y, fps);
  std::vector<std::string> command;
  for (const std::string_view word : splitWords(words)) command.emplace_back(word);
  // Without the prefix, a colon in a folder's name would be read as a protocol.
  command.push_back("file:" + path.string());
  return command;
}

/// Gives 0, or the reason why it could not be started.
int spawn(std::vector<std::string> command, int input, int log, pid_t& child) {
  std::vector<char*> arguments(command.size() + 1);
  std::ranges::transform(command, arguments.begin(), [](std::string& word) { return word.data(); });
  posix_spawn_file_actions_t files;
  posix_spawn_file_actions_init(&files);
  posix_spawn_file_actions_adddup2(&files, input, STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&files, log, STDOUT_FILENO);
  posix_spawn_file_actions_adddup2(&files, log, STDERR_FILENO);
  // In a group of its own it does not hear Ctrl+C, which is for its parent to act on.
  posix_spawnattr_t attributes;
  posix_spawnattr_init(&attributes);
  posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP);
  const int error =
      posix_spawnp(&child, arguments[0], &files, &attributes, arguments.data(), environ);
  posix_spawnattr_destroy(&attributes);
  posix_spawn_file_actions_destroy(&files);
  return error;
}

}  // namespace

MovieWriter::Descriptor::~Descriptor() { close(number); }

MovieWriter::MovieWriter(const std::filesystem::path& path, const Vec2i& size, double fps)
    : path_(path),
      size_(size),
      padded_((size + Vec2i(1)) / 2 * 2),
      file_(path),
      log_(memfd_create("ffmpeg", MFD_CLOEXEC)) {
  // Unlike a pipe, a socket can report that the encoder has died without raising a signal.
  std::array<int, 2> ends{-1, -1};
  int error = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? 0 : errno;
  frames_.number = ends[0];
  const Descriptor theirs(ends[1]);
  if (error == 0) {
    error = spawn(commandFor(file_.temporaryPath(), padded_, fps), theirs.number, log_.number,
                  encoder_);
  }
  if (error == ENOENT) {
    throw fileError(path, "a movie needs ffmpeg, which is not installed; or render PNG frames");
  }
  if (error != 0) {
    throw fileError(path, "ffmpeg cannot be started: " + std::generic_category().message(error));
  }
}

MovieWriter::~MovieWriter() {
  if (encoder_ == 0) return;
  kill(encoder_, SIGKILL);
  waitpid(encoder_, nullptr, 0);
}

void MovieWriter::add(std::span<const uint8_t> rgba) {
  const size_t pitch = size_t{4} * size_.x;
  ensure(rgba.size() == pitch * size_.y, "every frame has the movie's size");
  std::vector<uint8_t> frame;
  for (int y = 0; y < padded_.y; ++y) {
    const auto row = rgba.subspan(pitch * std::min(y, size_.y - 1), pitch);
    frame.insert(frame.end(), row.begin(), row.end());
    if (padded_.x > size_.x) frame.insert(frame.end(), row.end() - 4, row.end());
  }
  for (std::span<const uint8_t> left(frame); !left.empty();) {
    const ssize_t sent = send(frames_.number, left.data(), left.size(), MSG_NOSIGNAL);
    if (sent < 0 && errno != EINTR) fail();
    if (sent > 0) left = left.subspan(sent);
  }
}

void MovieWriter::finish(const Progress& progress) {
  shutdown(frames_.number, SHUT_WR);
  int status = -1;
  while (waitpid(encoder_, &status, WNOHANG) == 0) {
    progress.check();
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  encoder_ = 0;
  if (status != 0) fail();
  file_.commit();
}

void MovieWriter::fail() const {
  std::string log(1000, '\0');
  log.resize(std::max<ssize_t>(pread(log_.number, log.data(), log.size(), 0), 0));
  const std::string cause = log.empty() ? "it gave no reason" : log.substr(0, log.find('\n'));
  throw fileError(path_, "ffmpeg could not write the movie: " + cause);
}

}  // namespace spindrift

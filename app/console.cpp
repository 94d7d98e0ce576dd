#include "app/console.h"

#include <fmt/core.h>
#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <csignal>
#include <cstdio>
#include <system_error>
#include <thread>
#include <utility>

namespace spindrift {
namespace {

using Clock = std::chrono::steady_clock;

constexpr auto kRedrawInterval = std::chrono::milliseconds(60);
constexpr int kBarCells = 24;

void stopOnSignals(std::stop_source stop) {
  sigset_t signals;
  sigemptyset(&signals);
  for (const int signal : {SIGINT, SIGTERM}) sigaddset(&signals, signal);
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  std::thread([signals, stop = std::move(stop)] {
    int signal = 0;
    sigwait(&signals, &signal);
    stop.request_stop();
    sigwait(&signals, &signal);
    _exit(128 + signal);
  }).detach();
}

size_t terminalWidth() {
  winsize size{};
  return ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0 ? size.ws_col : 80;
}

}  // namespace

Console::Console(bool quiet)
    : quiet_(quiet), terminal_(isatty(STDERR_FILENO) != 0), start_(Clock::now()) {
  stopOnSignals(stop_);
  // A limit on file size then gives an error to report, and does not end the process mid-write.
  std::signal(SIGXFSZ, SIG_IGN);
}

Console::~Console() { eraseBar(); }

Observer Console::observer() {
  return {stop_.get_token(),
          [this](const std::string& node, double fraction) { show(node, fraction); },
          [this](const std::string& node, const std::string& message) {
            warn(fmt::format("node '{}': {}", node, message));
          }};
}

void Console::startFrame(double frame, size_t index, size_t count) {
  if (stop_.stop_requested()) throw Cancelled();
  const std::scoped_lock lock(mutex_);
  frame_ = frame;
  index_ = index;
  count_ = count;
}

void Console::show(std::string_view activity, double fraction) {
  if (quiet_ || !terminal_) return;
  const std::unique_lock lock(mutex_, std::try_to_lock);
  const auto now = Clock::now();
  if (!lock || now - lastDrawn_ < kRedrawInterval) return;
  lastDrawn_ = now;

  const double done = (static_cast<double>(index_) + fraction) / static_cast<double>(count_);
  std::string bar;
  for (int cell = 0; cell < kBarCells; ++cell) bar += cell + 0.5 < done * kBarCells ? "█" : "░";
  std::string words = fmt::format("{:3.0f}%  frame {}", 100 * done, frame_);
  if (index_ > 0) {
    const double elapsed = std::chrono::duration<double>(now - start_).count();
    const auto left = static_cast<int64_t>(elapsed * (1 - done) / done);
    words += fmt::format(" ({} of {}, {}:{:02} left)", index_ + 1, count_, left / 60, left % 60);
  }
  words += "  " + oneLine(activity);
  const size_t room = std::max<size_t>(terminalWidth(), kBarCells + 2) - kBarCells - 2;
  fmt::print(stderr, "\r{} {:.{}}\x1b[K", bar, words, room);
  barShown_ = true;
}

void Console::note(std::string_view message) {
  if (quiet_) return;
  const std::scoped_lock lock(mutex_);
  eraseBar();
  fmt::print(stderr, "{}\n", oneLine(message));
}

void Console::warn(const std::string& message) {
  const std::scoped_lock lock(mutex_);
  if (!warned_.insert(message).second) return;
  eraseBar();
  fmt::print(stderr, "spindrift: warning: {}\n", oneLine(message));
}

void Console::complain(std::string_view lines) {
  const std::scoped_lock lock(mutex_);
  eraseBar();
  fmt::print(stderr, "{}", lines);
}

void Console::print(std::string_view text) {
  const std::scoped_lock lock(mutex_);
  eraseBar();
  if (std::fwrite(text.data(), 1, text.size(), stdout) != text.size() || std::fflush(stdout) != 0) {
    throw Error("cannot write the results: " + std::generic_category().message(errno));
  }
}

void Console::eraseBar() {
  if (std::exchange(barShown_, false)) std::fputs("\r\x1b[K", stderr);
}

std::string oneLine(std::string_view text) {
  std::string line;
  for (const char c : text) {
    const bool control = (c >= 0 && c < ' ') || c == '\x7f';
    line += c == '\n' ? "\\n" : control ? fmt::format("\\x{:02x}", c) : std::string(1, c);
  }
  return line;
}

}  // namespace spindrift

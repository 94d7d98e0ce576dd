// Progress and warnings on standard error, and stopping cleanly on Ctrl+C.
#pragma once

#include <chrono>
#include <mutex>
#include <set>
#include <stop_token>
#include <string>
#include <string_view>

#include "engine/graph/evaluator.h"

namespace spindrift {

/// Draws a bar only on a terminal. Safe to use from many threads.
class Console {
 public:
  /// From now on SIGINT and SIGTERM cancel the work, so that no partial file is left, and a second
  /// one ends the process. Make it before any thread is started.
  explicit Console(bool quiet);
  ~Console();

  Observer observer();

  /// Says which of how many frames the progress that follows belongs to.
  void startFrame(double frame, size_t index, size_t count);

  /// Shows that something other than a node is at work.
  void show(std::string_view activity, double fraction);

  /// A line of progress. --quiet leaves it out.
  void note(std::string_view message);

  /// A warning, given once however often it comes. --quiet keeps it.
  void warn(const std::string& message);

  /// Lines that lead up to an error. --quiet keeps them.
  void complain(std::string_view lines);

  /// Writes to standard output. Throws an Error if that fails, as on a full disk.
  void print(std::string_view text);

 private:
  void eraseBar();

  std::mutex mutex_;
  std::stop_source stop_;
  bool quiet_, terminal_, barShown_ = false;
  std::chrono::steady_clock::time_point start_, lastDrawn_;
  double frame_ = 0;
  size_t index_ = 0, count_ = 1;
  std::set<std::string> warned_;
};

/// With control characters spelt out, so that a name in a scene cannot break a line in two.
std::string oneLine(std::string_view text);

}  // namespace spindrift

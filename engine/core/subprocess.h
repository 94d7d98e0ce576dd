// Running other programs. Words are passed as they are, and never through a shell.
#pragma once

#include <sys/types.h>

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace spindrift {

/// How a program ended.
struct Exit {
  int status = 0;  ///< if no signal ended it
  int signal = 0;

  bool succeeded() const { return status == 0 && signal == 0; }
  /// "exited with status 1", or "was ended by signal 9 (Killed)".
  std::string text() const;
};

/// A program with no input. If it is still running when this goes, it is killed.
class Subprocess {
 public:
  /// Its output and its errors are added to `log`. Throws an Error if it cannot be started.
  Subprocess(const std::vector<std::string>& command, const std::filesystem::path& log);
  ~Subprocess();
  Subprocess(const Subprocess&) = delete;
  Subprocess& operator=(const Subprocess&) = delete;

  /// Nothing while it runs.
  std::optional<Exit> poll();

  /// Asks it to end.
  void terminate() const;

 private:
  pid_t id_ = 0;
  std::optional<Exit> exit_;
};

/// Starts a program that outlives this one and its terminal. It inherits `held` if that is an open
/// file, and so keeps any lock on it.
void startDetached(const std::vector<std::string>& command, const std::filesystem::path& log,
                   int held = -1);

struct Captured {
  Exit exit;
  std::string out, err;
};

/// Runs a program to its end. Throws an Error if it cannot be started.
Captured capture(const std::vector<std::string>& command);

}  // namespace spindrift

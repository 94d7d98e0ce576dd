// How long work reports its progress, gives warnings, and learns that it should stop.
#pragma once

#include <exception>
#include <functional>
#include <memory>
#include <stop_token>
#include <string>

namespace spindrift {

/// Thrown out of work that was asked to stop.
struct Cancelled : std::exception {
  const char* what() const noexcept override { return "cancelled"; }
};

/// A cheap handle, safe to use from any thread. The default one ignores everything.
class Progress {
 public:
  /// Whoever listens. The functions may be empty, and are called from several threads at once.
  struct Listener {
    std::stop_token stop;
    std::function<void(double fraction)> onProgress;
    std::function<void(const std::string& message)> onWarning;
  };

  Progress() = default;
  explicit Progress(Listener listener);

  /// Throws Cancelled if the work should stop. Call it at least every few tens of milliseconds.
  void check() const;

  /// Says that `fraction` of this work is done, then checks.
  void report(double fraction) const;

  void warn(const std::string& message) const;

  /// The handle for a stage that takes this work from one fraction to another.
  Progress part(double from, double to) const;

 private:
  std::shared_ptr<const Listener> listener_;
  double from_ = 0, to_ = 1;
};

}  // namespace spindrift

// Background work for a viewer: one job running, one waiting, and the latest wins.
#pragma once

#include <condition_variable>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>

namespace spindrift {

class LatestWorker {
 public:
  /// Runs on the worker's thread, and delivers its own result or error. It may throw Cancelled.
  using Job = std::function<void(std::stop_token)>;

  LatestWorker();
  /// Stops the running job and waits for it.
  ~LatestWorker();

  /// Replaces the waiting job and lets the running one finish, so that a stream of quick requests
  /// still shows pictures. Call cancel() first to stop it too. Never waits.
  void submit(Job job);

  /// Drops the waiting job and asks the running one to stop. Never waits.
  void cancel();

  bool busy() const;
  void waitUntilIdle() const;

 private:
  void serve(const std::stop_token& closing);

  mutable std::mutex mutex_;
  mutable std::condition_variable_any changed_;
  Job waiting_;
  bool running_ = false;
  std::stop_source stop_;
  std::jthread thread_;
};

}  // namespace spindrift

#include "engine/graph/latest_worker.h"

#include <utility>

#include "engine/core/progress.h"

namespace spindrift {

LatestWorker::LatestWorker()
    : thread_([this](const std::stop_token& closing) { serve(closing); }) {}

LatestWorker::~LatestWorker() { cancel(); }

void LatestWorker::submit(Job job) {
  const std::scoped_lock lock(mutex_);
  waiting_.swap(job);
  changed_.notify_all();
}

void LatestWorker::cancel() {
  const std::scoped_lock lock(mutex_);
  waiting_ = nullptr;
  stop_.request_stop();
  changed_.notify_all();
}

bool LatestWorker::busy() const {
  const std::scoped_lock lock(mutex_);
  return running_ || waiting_;
}

void LatestWorker::waitUntilIdle() const {
  std::unique_lock lock(mutex_);
  changed_.wait(lock, [&] { return !running_ && !waiting_; });
}

void LatestWorker::serve(const std::stop_token& closing) {
  std::unique_lock lock(mutex_);
  while (changed_.wait(lock, closing, [&] { return waiting_ != nullptr; })) {
    Job job = std::exchange(waiting_, nullptr);
    stop_ = {};
    const std::stop_token stop = stop_.get_token();
    running_ = true;
    lock.unlock();
    try {
      job(stop);
    } catch (const Cancelled&) {  // NOLINT(bugprone-empty-catch): whoever stopped it knows.
    }
    job = nullptr;
    lock.lock();
    running_ = false;
    changed_.notify_all();
  }
}

}  // namespace spindrift

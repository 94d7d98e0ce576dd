// Parallel loops on TBB, which stays out of headers because it is slow to compile.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>

#include "engine/core/progress.h"

namespace spindrift {

/// Calls `body(i)` for every i below `count`, in any order. An exception stops the loop and is
/// rethrown. Progress is reported and checked after each call.
void parallelFor(size_t count, const std::function<void(size_t)>& body,
                 const Progress& progress = {});

/// Calls `body(begin, end)` on runs of `grain` indices. The runs do not depend on the number of
/// threads, so sums made per run and then added in order give the same bits on every machine.
void parallelRuns(size_t count, size_t grain, const std::function<void(size_t, size_t)>& body,
                  const Progress& progress = {});

/// How many threads the loops use.
int threadCount();

/// Limits the whole process to `threads` threads while it lives.
class ThreadLimit {
 public:
  explicit ThreadLimit(int threads);

 private:
  std::shared_ptr<void> control_;
};

}  // namespace spindrift

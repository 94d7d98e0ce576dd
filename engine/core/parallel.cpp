#include "engine/core/parallel.h"

#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <algorithm>
#include <atomic>

namespace spindrift {

void parallelFor(size_t count, const std::function<void(size_t)>& body, const Progress& progress) {
  std::atomic<size_t> done = 0;
  // A loop with a context of its own either runs to its end or throws. One bound to an outer loop
  // would return quietly, half done, when that loop is cancelled.
  tbb::task_group_context context(tbb::task_group_context::isolated);
  // Isolation keeps a thread that waits here from starting an outer iteration meanwhile, which
  // would re-enter its caller's thread-local scratch and locks.
  tbb::this_task_arena::isolate([&] {
    tbb::parallel_for(
        size_t{0}, count,
        [&](size_t i) {
          body(i);
          progress.report(static_cast<double>(++done) / static_cast<double>(count));
        },
        context);
  });
}

void parallelRuns(size_t count, size_t grain, const std::function<void(size_t, size_t)>& body,
                  const Progress& progress) {
  parallelFor((count + grain - 1) / grain,
              [&](size_t run) { body(run * grain, std::min(count, (run + 1) * grain)); }, progress);
}

int threadCount() {
  const size_t limit =
      tbb::global_control::active_value(tbb::global_control::max_allowed_parallelism);
  return std::min(static_cast<int>(limit), tbb::this_task_arena::max_concurrency());
}

ThreadLimit::ThreadLimit(int threads)
    : control_(std::make_shared<tbb::global_control>(tbb::global_control::max_allowed_parallelism,
                                                     threads)) {}

}  // namespace spindrift

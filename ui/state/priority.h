// On a machine with few cores, the window answers only if its workers give way to it.
#pragma once

#include <sys/resource.h>
#include <unistd.h>

namespace spindrift {

/// Puts the calling thread, and any that it starts, a little behind the UI thread.
inline void giveWayToWindow() {
  // Enough to win the UI thread most of a core, without starving the work on a busy machine.
  constexpr int kNiceness = 4;
  setpriority(PRIO_PROCESS, gettid(), getpriority(PRIO_PROCESS, getpid()) + kNiceness);
}

}  // namespace spindrift

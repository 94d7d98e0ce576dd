// Running a job's tasks as processes of this machine.
#pragma once

#include "engine/pipeline/farm/job.h"

namespace spindrift {

/// Returns when every task is done, failed or blocked, or the job is cancelled. Stopping `progress`
/// cancels it, and throws Cancelled. The caller holds the job's runner lock.
void runLocally(const Job& job, const Progress& progress);

}  // namespace spindrift

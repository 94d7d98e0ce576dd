// Running a job's tasks on Slurm.
//
// A round is a job array for each step, which waits with `afterany` for the steps before it, and
// then one more job, which sweeps: it counts a failure for each task that could have run and is not
// done, and submits the next round. So however a task ends, even with its machine, nothing is left
// waiting for it; and Slurm needs no accounting, since a task's own mark says that it is done.
#pragma once

#include "engine/pipeline/farm/job.h"

namespace spindrift {

/// Throws an Error unless Slurm's commands are here and its controller answers.
void requireSlurm();

/// Submits every task that is waiting, or if there is none, marks the job as ended. If Slurm
/// refuses a part, the rest is withdrawn, and an Error gives its reason.
void submitRound(const Job& job);

/// What the last job of a round does.
void sweepRound(const Job& job);

/// Of the tasks that an array was given, as "4,5,9", the one that this process is to do.
size_t taskOfThisElement(std::string_view tasks);

bool isInSlurmQueue(const Job& job);
void cancelOnSlurm(const Job& job);

}  // namespace spindrift

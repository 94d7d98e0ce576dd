// How a job stands, from its files.
#pragma once

#include "engine/pipeline/farm/job.h"

namespace spindrift {

enum class TaskState {
  Waiting,
  Running,
  Done,
  Failed,   ///< on every attempt
  Blocked,  ///< by one that has failed
};

enum class JobState {
  Running,
  Done,
  Failed,
  Cancelled,
  Stopped,  ///< its runner has gone, or Slurm has dropped it, with work left
  Planned,  ///< for another scheduler
};

std::string_view nameOf(TaskState state);
std::string_view nameOf(JobState state);

struct JobStatus {
  JobState state = JobState::Running;
  std::vector<TaskState> tasks;

  size_t count(TaskState wanted) const { return std::ranges::count(tasks, wanted); }
  /// "running: 12 of 40 tasks done, 1 failed".
  std::string text() const;
};

std::vector<TaskState> taskStates(const Job& job);

/// For each step, whether all those before it are done.
std::vector<bool> readySteps(const Plan& plan, std::span<const TaskState> tasks);

/// It asks Slurm about a job of Slurm's that has not ended, and throws an Error if that fails.
JobStatus statusOf(const Job& job);

/// Each failed task, with the end of its log.
std::string failureReport(const Job& job, const JobStatus& status);

/// For other schedulers: every step with those before it, and every task with its command.
std::string planAsJson(const Job& job);

std::string statusAsJson(const Job& job, const JobStatus& status);

}  // namespace spindrift

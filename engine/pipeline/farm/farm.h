// Submitting a scene, and what can be done with a job afterwards, whatever runs it.
#pragma once

#include "engine/pipeline/farm/job_status.h"

namespace spindrift {

struct SubmitOptions : FarmOptions {
  std::vector<std::string> targets;  ///< by default, defaultTargets()
  std::vector<double> frames;        ///< by default, the scene's and the output nodes' own
  std::vector<Wedge> wedges;
  size_t batch = 4;  ///< frames to a task, since starting one costs up to a second
};

struct Submitted {
  std::optional<Job> job;  ///< nothing if everything is up to date
  bool isNew = false;      ///< false if a job that is running does the same work
};

/// Plans and freezes. The evaluator must use the cache. A new job has yet to be started.
Submitted prepareJob(Evaluator& evaluator, const CacheOptions& cache, const Document& document,
                     const SubmitOptions& options, const Observer& observer);

/// Hands the tasks that are not done to Slurm, or to a process that outlives this one. Those that
/// have failed get all their attempts again. Throws an Error if the job is running.
void startJob(const Job& job);

/// The same, and then waits. A local job's tasks are this process's own children. Stopping
/// `progress` cancels the job, and throws Cancelled.
JobStatus runJob(const Job& job, const Progress& progress);

/// Waits until it is no longer running. Stopping `progress` leaves it to run.
JobStatus awaitJob(const Job& job, const Progress& progress);

/// What is done stays done. Returns once its tasks have stopped, or after half a minute.
void cancelJob(const Job& job);

/// Whether a task has what it needs. On Slurm it is started even where one before it has failed.
bool mayStart(const Job& job, size_t task);

}  // namespace spindrift

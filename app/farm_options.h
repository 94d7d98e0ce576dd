// What the commands that submit work share: their options, and seeing a job through.
#pragma once

#include "app/command.h"
#include "engine/pipeline/farm/farm.h"

namespace spindrift {

struct FarmArguments {
  std::string on = "local", batch, attempts, jobs, cpus;
  std::vector<std::string> slurmOptions;
  bool wait = false;

  /// The command's own options, then these.
  std::vector<Option> after(std::vector<Option> own);

  /// Throws a UsageError.
  SubmitOptions parse() const;
};

/// Starts the job, if there is one, and says so. With `wait`, it throws an Error unless the job
/// ends with all its tasks done.
void launch(const Submitted& submitted, bool wait, Console& console);

/// Reports how a job has ended. Throws an Error unless it is done.
void conclude(const Job& job, const JobStatus& status, Console& console);

/// For waiting on a job: it shows a bar, and stops at Ctrl+C.
Progress progressOf(const Job& job, Console& console);

}  // namespace spindrift

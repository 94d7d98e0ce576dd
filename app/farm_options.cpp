#include "app/farm_options.h"

#include <fmt/core.h>

#include "engine/core/text.h"

namespace spindrift {
namespace {

uint32_t countOf(std::string_view option, const std::string& text, double most, size_t otherwise) {
  const NumberForm form{option, "a count", 1, 1, most, true};
  return static_cast<uint32_t>(text.empty() ? static_cast<double>(otherwise) : form.parse(text)[0]);
}

}  // namespace

std::vector<Option> FarmArguments::after(std::vector<Option> own) {
  own.insert(
      own.end(),
      {{"--on", "local|slurm", "Where the tasks run; by default, processes of this machine.", &on},
       {"--wait", "", "Returns when the job has ended, and fails if it has. Ctrl+C cancels it.",
        &wait},
       {"--batch", "N", "Frames to a task; 4 by default.", &batch},
       {"--attempts", "N", "How often a task is tried; 3 by default.", &attempts},
       {"--jobs", "N", "How many tasks run at once. On Slurm, of each array.", &jobs},
       {"--cpus", "N", "Processors for each task.", &cpus},
       {"--slurm-option", "OPTION",
        "Passed to sbatch, as in --slurm-option=--partition=fx. Repeatable.", &slurmOptions}});
  return own;
}

SubmitOptions FarmArguments::parse() const {
  const std::string where = lowerCase(on);
  if (where != "local" && where != "slurm") {
    throw UsageError(fmt::format("--on takes local or slurm, not '{}'", on));
  }
  if (where != "slurm" && !slurmOptions.empty())
    throw UsageError("--slurm-option needs --on slurm");
  for (const std::string& option : slurmOptions) {
    if (option.starts_with('-')) continue;
    throw UsageError(
        fmt::format("--slurm-option takes one word such as --mem=8G, not '{}'", option));
  }
  SubmitOptions options;
  options.runner = where == "slurm" ? Runner::Slurm : Runner::Local;
  options.batch = countOf("--batch", batch, 1e6, options.batch);
  options.attempts = countOf("--attempts", attempts, 100, options.attempts);
  options.slots = countOf("--jobs", jobs, 1e5, options.slots);
  options.cpus = countOf("--cpus", cpus, 4096, options.cpus);
  options.slurmOptions = slurmOptions;
  return options;
}

Progress progressOf(const Job& job, Console& console) {
  return Progress(
      {console.observer().stop,
       [&console, name = "job " + job.name()](double done) { console.show(name, done); },
       [&console](const std::string& message) { console.warn(message); }});
}

void launch(const Submitted& submitted, bool wait, Console& console) {
  if (!submitted.job) return console.print("everything is up to date: 0 tasks\n");
  const Job& job = *submitted.job;
  if (submitted.isNew && !wait) startJob(job);
  console.print(submitted.isNew ? fmt::format("job {}: {} tasks in {} steps, on {}\n", job.name(),
                                              job.plan().tasks.size(), job.plan().steps.size(),
                                              nameOf(job.submission().options.runner))
                                : fmt::format("job {} is doing this work already\n", job.name()));
  if (!wait) return console.note(fmt::format("`spindrift farm status {}` follows it", job.name()));
  const Progress progress = progressOf(job, console);
  conclude(job, submitted.isNew ? runJob(job, progress) : awaitJob(job, progress), console);
}

void conclude(const Job& job, const JobStatus& status, Console& console) {
  const std::string line = fmt::format("job {} {}", job.name(), status.text());
  if (status.state == JobState::Done) return console.print(line + '\n');
  console.complain(failureReport(job, status));
  throw Error(fmt::format("{}; `spindrift farm retry {}` goes on from there", line, job.name()));
}

}  // namespace spindrift

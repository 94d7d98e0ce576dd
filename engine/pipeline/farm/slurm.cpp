#include "engine/pipeline/farm/slurm.h"

#include <fmt/format.h>

#include <cstdlib>

#include "engine/core/atomic_file.h"
#include "engine/core/read_file.h"
#include "engine/core/subprocess.h"
#include "engine/core/text.h"
#include "engine/pipeline/farm/job_status.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

/// The same for every job. Names and paths reach it as arguments, so no shell ever reads them.
constexpr std::string_view kScript = "#!/bin/sh\nexec \"$@\"\n";

/// Slurm's default MaxArraySize caps the index, not the count.
constexpr size_t kLongestArray = 1000;

std::string ask(const std::vector<std::string>& command) {
  Captured answer;
  try {
    answer = capture(command);
  } catch (const Error& error) {
    throw Error(error.cause() + ", so Slurm cannot be used from this machine");
  }
  if (answer.exit.succeeded()) return std::string(trim(answer.out));
  std::string why(trim(answer.err));
  std::ranges::replace(why, '\n', ' ');
  throw Error(fmt::format("Slurm's {} {}: {}", command[0], answer.exit.text(), why));
}

std::string nameOption(const Job& job) {
  return fmt::format("spindrift-{}-{}", job.name(), job.submission().token);
}

size_t longestArray() {
  const std::string config = ask({"scontrol", "show", "config"});
  for (const std::string_view line : split(config, '\n')) {
    const std::vector<std::string_view> words = splitWords(line);
    if (words.size() != 3 || words[0] != "MaxArraySize") continue;
    return static_cast<size_t>(
        std::clamp<double>(parseNumber(words[2]).value_or(1), 1, kLongestArray));
  }
  return kLongestArray;
}

/// What Slurm itself says of a task, such as that it ran out of time.
fs::path slurmOutput(const Job& job, std::string_view array, std::string_view index) {
  return job.folder() / "slurm" / fmt::format("{}_{}.out", array, index);
}

/// A line for each array of the round: its id, and its tasks.
fs::path roundFile(const Job& job) { return job.folder() / "slurm/round"; }

/// Returns the id.
std::string submit(const Job& job, const std::vector<std::string>& own,
                   const std::vector<std::string>& after, const std::vector<std::string>& command) {
  // Slurm would take these in a folder's name for a pattern.
  const bool plain = job.folder().native().find_first_of("%\\") == std::string::npos;
  std::vector<std::string> words{"sbatch", "--parsable", "--kill-on-invalid-dep=yes"};
  const std::vector<std::string>& given = job.submission().options.slurmOptions;
  words.insert(words.end(), given.begin(), given.end());
  words.insert(words.end(), own.begin(), own.end());
  words.push_back("--job-name=" + nameOption(job));
  words.push_back("--chdir=" + job.folder().native());
  words.push_back("--output=" + (plain ? slurmOutput(job, "%A", "%a").native() : "/dev/null"));
  if (!after.empty()) words.push_back("--dependency=afterany:" + join(after, ":"));
  words.push_back(job.folder() / "slurm/task.sh");
  words.insert(words.end(), command.begin(), command.end());
  const std::string answer = ask(words);
  return answer.substr(0, answer.find(';'));  // The cluster's name may follow.
}

void submitArrays(const Job& job, const std::vector<std::vector<size_t>>& tasksByStep) {
  const FarmOptions& options = job.submission().options;
  const size_t longest = longestArray();
  writeFileAtomically(job.folder() / "slurm/task.sh", kScript);
  std::vector<std::vector<std::string>> arraysByStep(tasksByStep.size());
  std::vector<std::string> all;
  std::string round;
  for (size_t step = 0; step < tasksByStep.size(); ++step) {
    std::vector<std::string> after;
    for (const uint32_t before : job.plan().steps[step].after) {
      after.insert(after.end(), arraysByStep[before].begin(), arraysByStep[before].end());
    }
    for (std::span rest(tasksByStep[step]); !rest.empty();) {
      const std::span part = rest.first(std::min(longest, rest.size()));
      rest = rest.subspan(part.size());
      std::vector<std::string> own{fmt::format("--array=0-{}", part.size() - 1)};
      if (options.slots > 0) own[0] += fmt::format("%{}", options.slots);
      if (options.cpus > 0) own.push_back(fmt::format("--cpus-per-task={}", options.cpus));
      std::vector<std::string> command = job.command("element");
      command.push_back(fmt::to_string(fmt::join(part, ",")));
      const std::string id = submit(job, own, after, command);
      round += id + ' ' + command.back() + '\n';
      arraysByStep[step].push_back(id);
      all.push_back(id);
    }
  }
  writeFileAtomically(roundFile(job), round);
  submit(job, {"--cpus-per-task=1"}, all, job.command("sweep"));
}

}  // namespace

void requireSlurm() { longestArray(); }

void submitRound(const Job& job) {
  const std::vector<TaskState> states = taskStates(job);
  std::vector<std::vector<size_t>> tasksByStep(job.plan().steps.size());
  bool any = false;
  for (size_t task = 0; task < states.size(); ++task) {
    if (states[task] != TaskState::Waiting && states[task] != TaskState::Running) continue;
    tasksByStep[job.plan().tasks[task].step].push_back(task);
    any = true;
  }
  if (!any || job.has(Job::Mark::Cancelled)) return job.set(Job::Mark::Ended);
  try {
    submitArrays(job, tasksByStep);
  } catch (const Error& error) {
    appendToFile(job.folder() / "runner.log", error.cause() + '\n');
    job.set(Job::Mark::Ended);
    capture({"scancel", "--name=" + nameOption(job)});
    throw;
  }
}

void sweepRound(const Job& job) {
  const std::vector<TaskState> states = taskStates(job);
  const std::vector<bool> ready = readySteps(job.plan(), states);
  const std::string round = readBytes(roundFile(job));
  for (const std::string_view line : split(trim(round), '\n')) {
    const std::vector<std::string_view> words = splitWords(line);
    const std::vector<std::string_view> tasks = split(words.at(1), ',');
    for (size_t index = 0; index < tasks.size(); ++index) {
      const size_t task = std::stoul(std::string(tasks[index]));
      const fs::path output = slurmOutput(job, words[0], std::to_string(index));
      std::error_code ignored;
      if (states.at(task) != TaskState::Done && ready[job.plan().tasks[task].step]) {
        if (fs::exists(output, ignored)) appendToFile(job.taskFile(task, "log"), readBytes(output));
        job.addFailure(task, fmt::format("did not finish as Slurm's job {}_{}", words[0], index));
      }
      fs::remove(output, ignored);
    }
  }
  submitRound(job);
}

size_t taskOfThisElement(std::string_view tasks) {
  const char* given = std::getenv("SLURM_ARRAY_TASK_ID");
  const std::vector<std::string_view> list = split(tasks, ',');
  const double index = parseNumber(given ? given : "").value_or(-1);
  const bool fits = index >= 0 && index < static_cast<double>(list.size());
  const double task = fits ? parseNumber(list[static_cast<size_t>(index)]).value_or(-1) : -1;
  if (task < 0 || task > 1e9) throw Error("this is no element of a Slurm array of those tasks");
  return static_cast<size_t>(task);
}

bool isInSlurmQueue(const Job& job) {
  return !ask({"squeue", "--noheader", "--all", "--format=%i", "--name=" + nameOption(job)})
              .empty();
}

void cancelOnSlurm(const Job& job) { ask({"scancel", "--name=" + nameOption(job)}); }

}  // namespace spindrift

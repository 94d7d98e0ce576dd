#include "engine/pipeline/farm/farm.h"

#include <chrono>
#include <set>
#include <thread>

#include "engine/core/subprocess.h"
#include "engine/pipeline/farm/local_runner.h"
#include "engine/pipeline/farm/slurm.h"

namespace spindrift {
namespace {

using Clock = std::chrono::steady_clock;
using namespace std::chrono_literals;

/// Waiting gives up on a controller that has not answered for this long.
constexpr auto kLongestSilence = 2min;

/// Only so many of the latest jobs are searched for one that does the same work, or writes the same
/// files.
constexpr size_t kRecentJobs = 50;

bool isOnSlurm(const Job& job) { return job.submission().options.runner == Runner::Slurm; }

/// The first running job whose plan passes a test.
std::optional<Job> runningJob(const CacheOptions& cache,
                              const std::function<bool(const Plan&)>& wanted) {
  const std::vector<int> numbers = Job::numbersIn(cache.folder);
  for (const int number : std::span(numbers).last(std::min(numbers.size(), kRecentJobs))) {
    try {
      Job job(Job::folderOf(cache.folder, number));
      if (job.has(Job::Mark::Cancelled) || !wanted(job.plan())) continue;
      const bool driven = isOnSlurm(job) || isHeld(job.runnerLock());
      if (driven && statusOf(job).state == JobState::Running) return job;
    } catch (const Error&) {
      continue;  // It is another version's, or is being removed.
    }
  }
  return {};
}

/// Jobs do not wait for each other, so the older one's files could land last.
void refuseRival(const CacheOptions& cache, const Plan& plan) {
  const std::set<std::string_view> files(plan.files.begin(), plan.files.end());
  std::string shared;
  const auto rival = runningJob(cache, [&](const Plan& other) {
    const auto found = std::ranges::find_if(
        other.files, [&](const std::string& file) { return files.contains(file); });
    if (found == other.files.end() || other.request == plan.request) return false;
    shared = *found;
    return true;
  });
  if (rival) {
    throw fileError(shared, "job " + rival->name() +
                                " is still running, and writes it too: wait for it, or cancel it");
  }
}

/// Takes the runner's lock, and forgets how the last run ended.
Descriptor takeOver(const Job& job) {
  const bool queued = isOnSlurm(job) && !job.has(Job::Mark::Ended) && isInSlurmQueue(job);
  Descriptor lock = queued ? Descriptor() : tryLock(job.runnerLock());
  if (!lock) throw Error("job " + job.name() + " is running");
  const std::vector<TaskState> states = taskStates(job);
  for (size_t task = 0; task < states.size(); ++task) {
    if (states[task] != TaskState::Done) std::filesystem::remove(job.taskFile(task, "failed"));
  }
  job.set(Job::Mark::Cancelled, false);
  job.set(Job::Mark::Ended, false);
  return lock;
}

void pause(Clock::duration length, const Job& job, const Progress& progress) {
  const bool ended = job.has(Job::Mark::Ended);
  for (const auto end = Clock::now() + length; Clock::now() < end;) {
    progress.check();
    if (!ended && job.has(Job::Mark::Ended)) return;
    std::this_thread::sleep_for(50ms);
  }
}

}  // namespace

Submitted prepareJob(Evaluator& evaluator, const CacheOptions& cache, const Document& document,
                     const SubmitOptions& options, const Observer& observer) {
  const Registry& registry = evaluator.registry();
  std::vector<std::string> targets;
  targets.reserve(options.targets.size());
  for (const std::string& name : options.targets) targets.push_back(document.link(name).node);
  if (targets.empty()) targets = defaultTargets(document, registry);
  if (targets.empty()) {
    throw Error("there is nothing to submit: the scene has no output node, simulation or mesh");
  }
  Workshop workshop(evaluator, cache, variantsOf(document, registry, options.wedges),
                    options.frames, observer);
  Plan plan = planTasks(workshop, targets, options.batch);
  refuseRival(cache, plan);
  if (plan.tasks.empty()) return {};
  if (options.runner != Runner::Other) {
    const auto isTwin = [&](const Plan& other) { return other.request == plan.request; };
    if (auto twin = runningJob(cache, isTwin)) return {twin};
  }
  if (options.runner == Runner::Slurm) requireSlurm();
  return {Job::create(cache, workshop.variants(), registry, std::move(plan), options,
                      Progress({observer.stop})),
          true};
}

void startJob(const Job& job) {
  const Descriptor lock = takeOver(job);
  if (isOnSlurm(job)) return submitRound(job);
  startDetached(job.command("run"), job.folder() / "runner.log", lock.number());
}

JobStatus runJob(const Job& job, const Progress& progress) {
  if (!isOnSlurm(job)) {
    const Descriptor lock = takeOver(job);
    runLocally(job, progress);
  } else {
    startJob(job);
  }
  try {
    return awaitJob(job, progress);
  } catch (const Cancelled&) {
    cancelJob(job);
    throw;
  }
}

JobStatus awaitJob(const Job& job, const Progress& progress) {
  for (auto heard = Clock::now();; pause(isOnSlurm(job) ? 2s : 200ms, job, progress)) {
    try {
      const JobStatus status = statusOf(job);
      if (status.state != JobState::Running) return status;
      heard = Clock::now();
      progress.report(static_cast<double>(status.count(TaskState::Done)) /
                      static_cast<double>(status.tasks.size()));
    } catch (const Error& error) {
      if (Clock::now() - heard > kLongestSilence) throw;
      progress.warn(error.cause());
    }
  }
}

void cancelJob(const Job& job) {
  job.set(Job::Mark::Cancelled);
  for (const auto end = Clock::now() + 30s; Clock::now() < end;) {
    // Again and again, since a sweep may have been submitting the next round.
    if (isOnSlurm(job) && !job.has(Job::Mark::Ended)) cancelOnSlurm(job);
    if (statusOf(job).state != JobState::Running) return;
    std::this_thread::sleep_for(isOnSlurm(job) ? 500ms : 50ms);
  }
}

bool mayStart(const Job& job, size_t task) {
  const Plan& plan = job.plan();
  return !job.has(Job::Mark::Cancelled) &&
         readySteps(plan, taskStates(job))[plan.tasks.at(task).step];
}

}  // namespace spindrift

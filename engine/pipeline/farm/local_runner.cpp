#include "engine/pipeline/farm/local_runner.h"

#include <chrono>
#include <thread>

#include "engine/core/parallel.h"
#include "engine/core/subprocess.h"
#include "engine/pipeline/farm/job_status.h"

namespace spindrift {
namespace {

using Clock = std::chrono::steady_clock;

constexpr std::chrono::milliseconds kPause{10};

/// How long a cancelled task has in which to remove its partial files.
constexpr std::chrono::seconds kLastRites{10};

/// Each task has threads of its own. A second fills the gaps where the first starts and writes.
size_t defaultSlots() { return std::clamp(threadCount() / 4, 2, 8); }

class LocalRunner {
 public:
  explicit LocalRunner(const Job& job)
      : job_(job), options_(job.submission().options), states_(taskStates(job)) {
    // One that has outlived an earlier runner is waited for by its successor.
    std::ranges::replace(states_, TaskState::Running, TaskState::Waiting);
  }

  void run(const Progress& progress) {
    startWhatIsReady();
    while (!running_.empty() && !job_.has(Job::Mark::Cancelled)) {
      const auto done = static_cast<double>(std::ranges::count(states_, TaskState::Done));
      progress.report(done / static_cast<double>(states_.size()));
      std::this_thread::sleep_for(kPause);
      if (std::erase_if(running_, [this](auto& entry) { return hasEnded(entry); }) == 0) continue;
      progress.check();
      startWhatIsReady();
    }
  }

  void stopAll() {
    for (auto& [task, process] : running_) process->terminate();
    for (const auto end = Clock::now() + kLastRites; !running_.empty() && Clock::now() < end;) {
      std::this_thread::sleep_for(kPause);
      std::erase_if(running_, [](auto& entry) { return entry.second->poll().has_value(); });
    }
    running_.clear();
  }

 private:
  void startWhatIsReady() {
    const std::vector<bool> ready = readySteps(job_.plan(), states_);
    const size_t slots = options_.slots > 0 ? options_.slots : defaultSlots();
    for (size_t task = 0; task < states_.size() && running_.size() < slots; ++task) {
      if (states_[task] != TaskState::Waiting || !ready[job_.plan().tasks[task].step]) continue;
      std::vector<std::string> command = job_.command("work");
      command.push_back(std::to_string(task));
      if (options_.cpus > 0) command.push_back("--threads=" + std::to_string(options_.cpus));
      auto process = std::make_unique<Subprocess>(command, job_.taskFile(task, "log"));
      running_[task] = std::move(process);
      states_[task] = TaskState::Running;
    }
  }

  bool hasEnded(const std::pair<const size_t, std::unique_ptr<Subprocess>>& entry) {
    const size_t task = entry.first;
    const std::optional<Exit> exit = entry.second->poll();
    if (!exit) return false;
    if (job_.isDone(task)) {
      states_[task] = TaskState::Done;
      return true;
    }
    job_.addFailure(task, exit->text());
    states_[task] =
        job_.failures(task).size() < options_.attempts ? TaskState::Waiting : TaskState::Failed;
    return true;
  }

  const Job& job_;
  const FarmOptions& options_;
  std::vector<TaskState> states_;
  std::map<size_t, std::unique_ptr<Subprocess>> running_;
};

}  // namespace

void runLocally(const Job& job, const Progress& progress) {
  LocalRunner runner(job);
  try {
    runner.run(progress);
  } catch (const Cancelled&) {
    job.set(Job::Mark::Cancelled);
    runner.stopAll();
    throw;
  }
  runner.stopAll();
  job.set(Job::Mark::Ended);
}

}  // namespace spindrift

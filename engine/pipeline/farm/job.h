// A submitted plan, as a folder in the shared cache. Its files are the only record of what has
// happened, so any process on any machine can tell how it stands, and none has to stay alive.
//
//   job.bin, scene.N.spin, files/     what was submitted, which never changes
//   tasks/N.log, .done, .failed       a task's output; that it is done; a line for each failure
//   tasks/N.lock, runner.lock         held by whoever is at work
//   cancelled, ended
//
// Beside the folders, N.removed keeps the highest number of a job that has been removed.
#pragma once

#include "engine/core/descriptor.h"
#include "engine/pipeline/farm/plan.h"

namespace spindrift {

enum class Runner : uint32_t {
  Local,
  Slurm,
  Other,  ///< another scheduler, which is handed the plan
};

std::string_view nameOf(Runner runner);

struct FarmOptions {
  Runner runner = Runner::Local;
  uint32_t attempts = 3;  ///< at each task
  uint32_t slots = 0;     ///< tasks at once; with 0, a few locally, and on Slurm no limit
  uint32_t cpus = 0;      ///< for each task; with 0, all that the machine or Slurm gives
  std::vector<std::string> slurmOptions;  ///< passed on to sbatch

  auto fields() { return std::tie(runner, attempts, slots, cpus, slurmOptions); }
};

struct Submission {
  FarmOptions options;
  Plan plan;
  std::vector<std::string> labels;  ///< of the variants
  std::string scene, outputFolder, program;
  std::string token;           ///< tells it from every other job, whatever its cache
  std::string instructionSet;  ///< which every task must share
  uint64_t cacheLimit = 0;
  int64_t time = 0;  ///< seconds since 1970

  auto fields() {
    return std::tie(options, plan, labels, scene, outputFolder, program, token, instructionSet,
                    cacheLimit, time);
  }
};

class Job {
 public:
  /// Throws an Error if the folder is no job of this version's.
  explicit Job(const std::filesystem::path& folder);

  /// Freezes the variants, and gives the job the next number in the cache. Nothing runs yet.
  static Job create(const CacheOptions& cache, std::span<const Variant> variants,
                    const Registry& registry, Plan plan, FarmOptions options,
                    const Progress& progress);

  /// The numbers of a cache's jobs, rising, and the folder of one.
  static std::vector<int> numbersIn(const std::filesystem::path& cache);
  static std::filesystem::path folderOf(const std::filesystem::path& cache, int number);

  const std::filesystem::path& folder() const { return folder_; }
  std::string name() const { return folder_.filename(); }
  const Submission& submission() const { return *submission_; }
  const Plan& plan() const { return submission_->plan; }
  CacheOptions cache() const;
  Variant variant(uint32_t index, const Registry& registry) const;

  /// The words that run `spindrift farm ACTION` on this job.
  std::vector<std::string> command(const std::string& action) const;

  std::filesystem::path taskFile(size_t task, std::string_view extension) const;
  bool isDone(size_t task) const;
  std::vector<std::string> failures(size_t task) const;
  void addFailure(size_t task, const std::string& how) const;
  /// All that its attempts have printed.
  std::string log(size_t task) const;

  enum class Mark { Cancelled, Ended };
  bool has(Mark mark) const;
  void set(Mark mark, bool on = true) const;

  /// Removes its record and logs. No later job takes its number. Throws an Error.
  void remove() const;

  std::filesystem::path runnerLock() const { return folder_ / "runner.lock"; }

 private:
  std::filesystem::path folder_;
  std::shared_ptr<const Submission> submission_;
};

/// What decides the last bits of results, and so whether two machines' tiles join.
std::string instructionSet();

/// Does a task, from the first piece that is not done, and marks it done. `onFrame` is told of each
/// piece, and whether it had been done. Throws an Error or Cancelled.
void runTask(const Job& job, size_t task, const Registry& registry, const Observer& observer,
             const std::function<void(double frame, bool wasDone)>& onFrame);

}  // namespace spindrift

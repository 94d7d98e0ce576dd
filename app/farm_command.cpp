#include <fcntl.h>
#include <fmt/chrono.h>
#include <unistd.h>

#include <array>
#include <memory>

#include "app/farm_options.h"
#include "engine/core/parallel.h"
#include "engine/core/text.h"
#include "engine/nodes/node_list.h"
#include "engine/pipeline/farm/local_runner.h"
#include "engine/pipeline/farm/slurm.h"

namespace spindrift {
namespace {

struct Given {
  std::string action = "status", job, task;
  bool json = false, wait = false;
};

/// By its number in the cache, or by its folder; by default the latest.
Job jobOf(const Given& given) {
  const std::filesystem::path cache = cacheOptions().folder;
  if (given.job.find('/') != std::string::npos) return Job(given.job);
  const std::vector<int> numbers = Job::numbersIn(cache);
  if (given.job.empty() && numbers.empty()) throw fileError(cache, "this cache has no job");
  const NumberForm form{"JOB", "a number", 1, 1, 1e9, true};
  return Job(Job::folderOf(
      cache, given.job.empty() ? numbers.back() : static_cast<int>(form.parse(given.job)[0])));
}

size_t taskOf(const Given& given, const Job& job) {
  const auto last = static_cast<double>(job.plan().tasks.size() - 1);
  return static_cast<size_t>(NumberForm{"TASK", "a number", 1, 0, last, true}.parse(given.task)[0]);
}

std::string headline(const Job& job, const JobStatus& status) {
  const Submission& submission = job.submission();
  return fmt::format("job {}  {:%F %R}  {}  {}  {}\n", job.name(), fmt::localtime(submission.time),
                     oneLine(std::filesystem::path(submission.scene).filename().native()),
                     nameOf(submission.options.runner), status.text());
}

void eachJob(Console& console, const std::function<void(const Job&, const JobStatus&)>& visit) {
  const std::filesystem::path cache = cacheOptions().folder;
  for (const int number : Job::numbersIn(cache)) {
    try {
      const Job job(Job::folderOf(cache, number));
      visit(job, statusOf(job));
    } catch (const Error& error) {
      console.warn(error.cause());
    }
  }
}

void listJobs(const Given& given, Console& console) {
  std::vector<std::string> lines;
  eachJob(console, [&](const Job& job, const JobStatus& status) {
    lines.push_back(given.json ? statusAsJson(job, status) : headline(job, status));
  });
  if (given.json) return console.print(R"({"jobs":[)" + join(lines, ",") + "]}\n");
  lines.empty() ? console.note("this cache has no job") : console.print(join(lines, ""));
}

void status(const Given& given, Console& console) {
  if (given.job.empty()) return listJobs(given, console);
  const Job job = jobOf(given);
  const JobStatus now = statusOf(job);
  if (given.json) return console.print(statusAsJson(job, now) + '\n');
  std::string text = headline(job, now);
  for (size_t i = 0; i < now.tasks.size(); ++i) {
    const Task& task = job.plan().tasks[i];
    const std::string& label = job.submission().labels[job.plan().steps[task.step].variant];
    text += fmt::format("{:6}  {:8} {}{}\n", i, nameOf(now.tasks[i]),
                        oneLine(describe(job.plan(), task)), label.empty() ? "" : "  " + label);
  }
  console.print(text + failureReport(job, now));
}

void log(const Given& given, Console& console) {
  const Job job = jobOf(given);
  if (!given.task.empty()) return console.print(job.log(taskOf(given, job)));
  for (size_t task = 0; task < job.plan().tasks.size(); ++task) console.print(job.log(task));
}

void wait(const Given& given, Console& console) {
  const Job job = jobOf(given);
  conclude(job, awaitJob(job, progressOf(job, console)), console);
}

void cancel(const Given& given, Console& console) {
  const Job job = jobOf(given);
  if (statusOf(job).state == JobState::Running) cancelJob(job);
  console.print(headline(job, statusOf(job)));
}

void retry(const Given& given, Console& console) {
  const Job job = jobOf(given);
  if (given.wait) return conclude(job, runJob(job, progressOf(job, console)), console);
  startJob(job);
  console.print(headline(job, statusOf(job)));
}

void clean(const Given& given, Console& console) {
  const std::string only = given.job.empty() ? "" : jobOf(given).name();
  size_t removed = 0;
  eachJob(console, [&](const Job& job, const JobStatus& now) {
    const bool inHand = now.state == JobState::Running || now.state == JobState::Planned;
    if (only.empty() ? inHand : job.name() != only) return;
    if (now.state == JobState::Running) throw Error("job " + only + " is running: cancel it first");
    job.remove();
    ++removed;
  });
  console.note(fmt::format("removed the records of {} jobs", removed));
}

void doTask(const Job& job, size_t task, Console& console) {
  std::array<char, 256> host{};
  gethostname(host.data(), host.size() - 1);
  console.note(fmt::format("{:%F %T}, on {}: task {}, {}", fmt::localtime(std::time(nullptr)),
                           host.data(), task, describe(job.plan(), job.plan().tasks.at(task))));
  runTask(job, task, builtInNodes(), console.observer(), [&](double frame, bool wasDone) {
    console.note(fmt::format("frame {} {}", frame, wasDone ? "was done already" : "is done"));
  });
}

void work(const Given& given, Console& console) {
  const Job job = jobOf(given);
  doTask(job, taskOf(given, job), console);
}

// What the runners call.

void element(const Given& given, Console& console) {
  const Job job = jobOf(given);
  const size_t task = taskOfThisElement(given.task);
  if (!mayStart(job, task)) return;
  const Descriptor file(job.taskFile(task, "log"), O_WRONLY | O_CREAT | O_APPEND);
  for (const int stream : {STDOUT_FILENO, STDERR_FILENO}) dup2(file.number(), stream);
  // Not every cluster confines a task to the processors that it was given.
  const char* cpus = std::getenv("SLURM_CPUS_ON_NODE");
  const double threads = std::clamp(parseNumber(cpus ? cpus : "").value_or(1), 1.0, 4096.0);
  const ThreadLimit limit(static_cast<int>(threads));
  setenv("LP_NUM_THREADS", fmt::format("{}", threads).c_str(), 0);
  doTask(job, task, console);
}

void runTasks(const Given& given, Console& console) {
  const Job job = jobOf(given);
  runLocally(job, progressOf(job, console));  // Its starter has handed it the lock.
}

void sweep(const Given& given, Console& /*console*/) { sweepRound(jobOf(given)); }

void run(const Given& given, Console& console) {
  const std::map<std::string, void (*)(const Given&, Console&)> actions{
      {"status", status}, {"list", listJobs}, {"log", log},         {"logs", log},
      {"wait", wait},     {"cancel", cancel}, {"retry", retry},     {"clean", clean},
      {"work", work},     {"run", runTasks},  {"element", element}, {"sweep", sweep}};
  const auto found = actions.find(given.action);
  if (found == actions.end()) {
    throw UsageError(fmt::format(
        "farm takes status, log, wait, cancel, retry, clean or work, not '{}'", given.action));
  }
  found->second(given, console);
}

}  // namespace

Command farmCommand() {
  const auto a = std::make_shared<Given>();
  return {
      "farm",
      "Shows, cancels and retries submitted jobs.",
      {{"ACTION", "status|log|wait|cancel|retry|clean|work",
        "status, the default; log; wait; cancel; retry, which goes on with what is not done; "
        "clean, which removes the records of ended jobs; or work, which does one task.",
        &a->action},
       {"JOB", "", "Its number. By default the latest; status and clean take them all.", &a->job},
       {"TASK", "", "For log and work, a task's number.", &a->task},
       {"--wait", "", "With retry, returns when the job has ended.", &a->wait},
       {"--json", "", "With status, prints one JSON object.", &a->json}},
      [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift

#include "engine/pipeline/farm/job_status.h"

#include <fmt/core.h>

#include <array>
#include <nlohmann/json.hpp>

#include "engine/core/text.h"
#include "engine/pipeline/farm/slurm.h"

namespace spindrift {
namespace {

using Json = nlohmann::ordered_json;

constexpr size_t kReportedTasks = 3, kReportedLines = 12;

/// Whole frames print as integers.
Json framesAsJson(const std::vector<double>& frames) {
  Json list = Json::array();
  for (const double frame : frames) {
    list.push_back(frame == std::round(frame) ? Json(std::llround(frame)) : Json(frame));
  }
  return list;
}

Json taskAsJson(const Job& job, size_t index) {
  const Task& task = job.plan().tasks[index];
  Json json{{"task", index},
            {"step", task.step},
            {"name", describe(job.plan(), task)},
            {"frames", framesAsJson(task.frames)}};
  if (task.tile.count > 0) json["tile"] = {task.tile.number, task.tile.count};
  return json;
}

Json jobAsJson(const Job& job) {
  Json json{{"job", std::stoi(job.name())},    {"folder", job.folder().native()},
            {"scene", job.submission().scene}, {"on", nameOf(job.submission().options.runner)},
            {"steps", Json::array()},          {"tasks", Json::array()}};
  for (const Step& step : job.plan().steps) {
    json["steps"].push_back({{"step", json["steps"].size()},
                             {"work", nameOf(step.work)},
                             {"node", step.node},
                             {"wedge", job.submission().labels[step.variant]},
                             {"after", step.after}});
  }
  return json;
}

std::string textOf(const Json& json) {
  return json.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace);
}

bool isActive(const Job& job) {
  if (isHeld(job.runnerLock())) return true;
  return job.submission().options.runner == Runner::Slurm && !job.has(Job::Mark::Ended) &&
         isInSlurmQueue(job);
}

}  // namespace

std::string_view nameOf(TaskState state) {
  return std::array{"waiting", "running", "done", "failed", "blocked"}.at(
      static_cast<size_t>(state));
}

std::string_view nameOf(JobState state) {
  return std::array{"running", "done", "failed", "cancelled", "stopped", "planned"}.at(
      static_cast<size_t>(state));
}

std::string JobStatus::text() const {
  std::string line =
      fmt::format("{}: {} of {} tasks done", nameOf(state), count(TaskState::Done), tasks.size());
  for (const TaskState each : {TaskState::Running, TaskState::Failed, TaskState::Blocked}) {
    if (count(each) > 0) line += fmt::format(", {} {}", count(each), nameOf(each));
  }
  return line;
}

std::vector<TaskState> taskStates(const Job& job) {
  const Plan& plan = job.plan();
  std::vector<TaskState> states(plan.tasks.size(), TaskState::Waiting);
  // One listing costs less than a question for each task, above all over a network.
  std::error_code ignored;
  for (const auto& entry : std::filesystem::directory_iterator(job.folder() / "tasks", ignored)) {
    const double number = parseNumber(entry.path().stem().native()).value_or(-1);
    if (number < 0 || number >= static_cast<double>(states.size())) continue;
    const auto task = static_cast<size_t>(number);
    const std::string extension = entry.path().extension();
    if (extension == ".done") states[task] = TaskState::Done;
    if (states[task] == TaskState::Done) continue;
    if (extension == ".lock" && isHeld(entry.path())) states[task] = TaskState::Running;
    if (extension == ".failed" && job.failures(task).size() >= job.submission().options.attempts)
      states[task] = TaskState::Failed;
  }
  std::vector<bool> lost(plan.steps.size());
  for (size_t i = 0; i < states.size(); ++i) {
    const uint32_t step = plan.tasks[i].step;
    const bool blocked =
        std::ranges::any_of(plan.steps[step].after, [&](uint32_t before) { return lost[before]; });
    if (blocked && states[i] == TaskState::Waiting) states[i] = TaskState::Blocked;
    if (states[i] == TaskState::Failed || states[i] == TaskState::Blocked) lost[step] = true;
  }
  return states;
}

std::vector<bool> readySteps(const Plan& plan, std::span<const TaskState> tasks) {
  std::vector<bool> done(plan.steps.size(), true), ready(done.size());
  for (size_t i = 0; i < tasks.size(); ++i) {
    if (tasks[i] != TaskState::Done) done[plan.tasks[i].step] = false;
  }
  for (size_t i = 0; i < ready.size(); ++i) {
    ready[i] = std::ranges::all_of(plan.steps[i].after, [&](uint32_t step) { return done[step]; });
  }
  return ready;
}

JobStatus statusOf(const Job& job) {
  // First, so that a job which ends meanwhile is not taken for one that stopped.
  const bool active = isActive(job);
  JobStatus status{JobState::Running, taskStates(job)};
  if (status.count(TaskState::Done) == status.tasks.size()) {
    status.state = JobState::Done;
  } else if (active || status.count(TaskState::Running) > 0) {
    status.state = JobState::Running;
  } else if (job.has(Job::Mark::Cancelled)) {
    status.state = JobState::Cancelled;
  } else if (status.count(TaskState::Waiting) == 0) {
    status.state = JobState::Failed;
  } else {
    const bool ours = job.submission().options.runner != Runner::Other;
    status.state = ours ? JobState::Stopped : JobState::Planned;
  }
  return status;
}

std::string failureReport(const Job& job, const JobStatus& status) {
  std::string report;
  size_t failed = 0;
  for (size_t task = 0; task < status.tasks.size(); ++task) {
    if (status.tasks[task] != TaskState::Failed || failed++ >= kReportedTasks) continue;
    report += fmt::format("task {} ({}) failed {} times. Its log, {}, ends:\n", task,
                          describe(job.plan(), job.plan().tasks[task]), job.failures(task).size(),
                          job.taskFile(task, "log").native());
    const std::string log = job.log(task);
    const std::vector<std::string_view> lines = split(trim(log), '\n');
    for (size_t i = lines.size() - std::min(lines.size(), kReportedLines); i < lines.size(); ++i) {
      report += fmt::format("  {}\n", lines[i]);
    }
  }
  if (failed > kReportedTasks) report += fmt::format("{} more failed.\n", failed - kReportedTasks);
  return report;
}

std::string planAsJson(const Job& job) {
  Json json = jobAsJson(job);
  for (size_t i = 0; i < job.plan().tasks.size(); ++i) {
    std::vector<std::string> command = job.command("work");
    command.push_back(std::to_string(i));
    json["tasks"].emplace_back(taskAsJson(job, i))["command"] = command;
  }
  return textOf(json);
}

std::string statusAsJson(const Job& job, const JobStatus& status) {
  Json json = jobAsJson(job);
  json["state"] = nameOf(status.state);
  for (size_t i = 0; i < status.tasks.size(); ++i) {
    Json& task = json["tasks"].emplace_back(taskAsJson(job, i));
    task["state"] = nameOf(status.tasks[i]);
    task["failures"] = job.failures(i);
    task["log"] = job.taskFile(i, "log").native();
  }
  return textOf(json);
}

}  // namespace spindrift

#include "engine/pipeline/farm/job.h"

#include <fmt/core.h>

#include <array>
#include <random>
#include <thread>

#include "engine/core/archive.h"
#include "engine/core/atomic_file.h"
#include "engine/core/frames.h"
#include "engine/core/memory.h"
#include "engine/core/read_file.h"
#include "engine/core/resources.h"
#include "engine/core/staged_folder.h"
#include "engine/core/text.h"
#include "engine/graph/edits.h"
#include "engine/graph/scene_file.h"
#include "engine/pipeline/publishing/freezing.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

/// Its number is raised when a Submission's layout changes. A job is work in hand, and no archive.
constexpr std::string_view kMagic = "spindrift job 1\n";

/// Larger inputs, such as a foreign simulation's frames, are read where they are.
constexpr uint64_t kLargestFrozenInput = 256'000'000;

/// A task visits each frame once, so its cache is only for what frames share.
constexpr size_t kMostCacheBytes = size_t{2} << 30;

bool isThere(const fs::path& path) {
  std::error_code ignored;
  return fs::exists(path, ignored);
}

std::string sceneName(size_t variant) { return fmt::format("scene.{}.spin", variant); }

fs::path markFile(const fs::path& folder, Job::Mark mark) {
  return folder / (mark == Job::Mark::Cancelled ? "cancelled" : "ended");
}

constexpr std::string_view kRemoved = ".removed";

/// Of the entries that are named by a number and then `suffix`, rising.
std::vector<int> numberedIn(const fs::path& folder, std::string_view suffix) {
  std::vector<int> numbers;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(folder, ignored)) {
    const double number = parseNumber(entry.path().stem().native()).value_or(0);
    if (number >= 1 && number < 1e9 &&
        entry.path().filename() == fmt::format("{:.0f}{}", number, suffix))
      numbers.push_back(static_cast<int>(number));
  }
  std::ranges::sort(numbers);
  return numbers;
}

int highestIn(const fs::path& folder, std::string_view suffix) {
  const std::vector<int> numbers = numberedIn(folder, suffix);
  return numbers.empty() ? 0 : numbers.back();
}

/// Another machine, or a retry from another shell, may not have the same variables.
Document withOutputsExpanded(Document document) {
  for (const auto& entry : decltype(document.nodes)(document.nodes)) {
    const Node& node = *entry.second;
    if (!isOutput(node) || node.bypassed || !node.params.contains("path")) continue;
    document = changeNode(std::move(document), entry.first, [](Node& output) {
      auto& path = std::get<std::string>(output.params["path"].value);
      path = expandPath(path, "");
    });
  }
  return document;
}

}  // namespace

std::string_view nameOf(Runner runner) {
  return std::array{"local", "slurm", "other"}.at(static_cast<size_t>(runner));
}

Job::Job(const fs::path& folder) : folder_(fs::absolute(folder)) {
  if (!isThere(folder_ / "job.bin")) throw fileError(folder_, "there is no such job");
  const std::string bytes = readBytes(folder_ / "job.bin");
  const std::string_view body =
      std::string_view(bytes).substr(std::min(bytes.size(), kMagic.size() + 32));
  if (!bytes.starts_with(std::string(kMagic) + hashBytes(body).hex())) {
    throw fileError(folder_, "the job is damaged, or is another version's: submit it again");
  }
  submission_ = std::make_shared<const Submission>(fromBytes<Submission>(body));
}

Job Job::create(const CacheOptions& cache, std::span<const Variant> variants,
                const Registry& registry, Plan plan, FarmOptions options,
                const Progress& progress) {
  std::random_device random;
  Submission submission{.options = std::move(options),
                        .plan = std::move(plan),
                        .scene = variants.front().document.file,
                        .outputFolder = variants.front().outputFolder,
                        .program = programPath(),
                        .token = fmt::format("{:08x}", random()),
                        .instructionSet = instructionSet(),
                        .cacheLimit = cache.limit,
                        .time = std::time(nullptr)};
  const fs::path jobs = folderOf(cache.folder, 1).parent_path();
  StagedFolder staged(jobs);
  for (size_t i = 0; i < variants.size(); ++i) {
    submission.labels.push_back(variants[i].label);
    const Document frozen =
        freezeScene(withOutputsExpanded(variants[i].document), registry, staged.path(),
                    {.largestCopy = kLargestFrozenInput, .mayBeMissing = true}, progress);
    writeFileAtomically(staged.path() / sceneName(i), formatScene(frozen, registry));
  }
  const std::string body = toBytes(submission);
  writeFileAtomically(staged.path() / "job.bin",
                      std::string(kMagic) + hashBytes(body).hex() + body);
  fs::create_directory(staged.path() / "tasks");
  // Folders first: a job that is removed meanwhile has left its mark before it goes.
  const int kept = highestIn(jobs, "");
  int number = std::max(kept, highestIn(jobs, kRemoved)) + 1;
  while (!staged.renameTo(folderOf(cache.folder, number))) ++number;
  return Job(folderOf(cache.folder, number));
}

std::vector<int> Job::numbersIn(const fs::path& cache) {
  return numberedIn(folderOf(cache, 1).parent_path(), "");
}

fs::path Job::folderOf(const fs::path& cache, int number) {
  return cache / "jobs" / std::to_string(number);
}

CacheOptions Job::cache() const {
  return {folder_.parent_path().parent_path(), submission_->cacheLimit};
}

Variant Job::variant(uint32_t index, const Registry& registry) const {
  Document document = loadScene(folder_ / sceneName(index), registry).document;
  document.file = submission_->scene;  // So the editor can say why these results have gone stale.
  return {std::move(document), submission_->labels.at(index), submission_->outputFolder};
}

std::vector<std::string> Job::command(const std::string& action) const {
  return {submission_->program, "farm", action, folder_};
}

fs::path Job::taskFile(size_t task, std::string_view extension) const {
  return folder_ / "tasks" / fmt::format("{}.{}", task, extension);
}

bool Job::isDone(size_t task) const { return isThere(taskFile(task, "done")); }

std::vector<std::string> Job::failures(size_t task) const try {
  const std::string text = readBytes(taskFile(task, "failed"));
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n')) {
    if (!line.empty()) lines.emplace_back(line);
  }
  return lines;
} catch (const Error&) {
  return {};
}

void Job::addFailure(size_t task, const std::string& how) const {
  appendToFile(taskFile(task, "log"), fmt::format("The task {}.\n", how));
  appendToFile(taskFile(task, "failed"), how + '\n');
}

std::string Job::log(size_t task) const {
  return isThere(taskFile(task, "log")) ? readBytes(taskFile(task, "log")) : "";
}

bool Job::has(Mark mark) const { return isThere(markFile(folder_, mark)); }

void Job::set(Mark mark, bool on) const {
  if (on) return appendToFile(markFile(folder_, mark), "");
  fs::remove(markFile(folder_, mark));
}

void Job::remove() const {
  const fs::path jobs = folder_.parent_path();
  appendToFile(jobs / (name() + std::string(kRemoved)), "");
  std::error_code failure, ignored;
  fs::remove_all(folder_, failure);
  if (failure) throw fileError(folder_, "cannot be removed: " + failure.message());
  const std::vector<int> marks = numberedIn(jobs, kRemoved);
  for (size_t i = 0; i + 1 < marks.size(); ++i) {
    fs::remove(jobs / fmt::format("{}{}", marks[i], kRemoved), ignored);
  }
}

std::string instructionSet() {
#if defined(__x86_64__)
  // Our own kernels agree everywhere. FFTW, the C library and llvmpipe choose by these.
  return __builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma") ? "x86-64 with AVX2"
         : __builtin_cpu_supports("avx")                                 ? "x86-64 with AVX"
                                                                         : "x86-64";
#else
  return "not x86-64";
#endif
}

void runTask(const Job& job, size_t task, const Registry& registry, const Observer& observer,
             const std::function<void(double, bool)>& onFrame) {
  if (instructionSet() != job.submission().instructionSet) {
    throw Error(
        fmt::format("the job is for {} and this machine is {}, so their results would not "
                    "join: submit with --slurm-option=--constraint=FEATURE",
                    job.submission().instructionSet, instructionSet()));
  }
  // An earlier attempt may have outlived its runner.
  Descriptor lock;
  while (!(lock = tryLock(job.taskFile(task, "lock")))) {
    Progress({observer.stop}).check();
    std::this_thread::sleep_for(std::chrono::milliseconds(100));
  }
  const Task& own = job.plan().tasks.at(task);
  const Step& step = job.plan().steps.at(own.step);
  Evaluator evaluator(registry, std::min(kMostCacheBytes, availableMemory() / 8));
  evaluator.useDisk(job.cache());
  Workshop workshop(evaluator, job.cache(), {job.variant(step.variant, registry)},
                    job.plan().frames, observer);
  for (const double frame : own.frames) {
    onFrame(frame, !workshop.make({step.work, 0, step.node, frame, own.tile}));
  }
  appendToFile(job.taskFile(task, "done"), "");
}

}  // namespace spindrift

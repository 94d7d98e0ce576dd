#include "ui/delivery/farm_pane.h"

#include <fmt/core.h>

#include <QBoxLayout>
#include <QDateTime>
#include <QFontDatabase>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QPushButton>
#include <QSplitter>
#include <QTreeWidget>
#include <array>

#include "engine/core/frames.h"
#include "engine/pipeline/farm/farm.h"
#include "ui/look/progress_cells.h"
#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

enum Column { kName, kState, kProgress, kDone };
enum Role { kJobRole = Qt::UserRole, kStepRole, kTaskRole, kShareRole };

constexpr int kLookMilliseconds = 1000, kColumnPixels = 80;
constexpr size_t kListedJobs = 20, kShownLogBytes = 100'000;

void showState(QTreeWidgetItem& item, std::string_view state) {
  using namespace colours;
  const std::map<std::string_view, QColor> kColours{{"running", kAccent},
                                                    {"done", kKey},
                                                    {"failed", kError},
                                                    {"blocked", kWarning},
                                                    {"stopped", kWarning}};
  item.setText(kState, toQt(state));
  item.setForeground(kState, kColours.contains(state) ? kColours.at(state) : kDim);
}

void showProgress(QTreeWidgetItem& item, std::span<const TaskState> tasks) {
  const size_t done = std::ranges::count(tasks, TaskState::Done);
  item.setText(kDone, countText(done) + " of " + countText(tasks.size()));
  item.setData(kProgress, kShareRole, static_cast<double>(done) / tasks.size());
}

/// "Meshing “ocean”". A node is often named after its work, so its name is set apart.
QString titleOf(const Step& step) {
  constexpr std::array kDoings{"Simulating", "Meshing tiles of", "Meshing",
                               "Exporting",  "Rendering",        "Assembling"};
  return toQt(fmt::format("{} “{}”", kDoings.at(static_cast<size_t>(step.work)), step.node));
}

QString titleOf(const Step& step, const Task& task) {
  if (step.work == Work::Assemble) return "The whole file";
  std::string text = (task.frames.size() == 1 ? "Frame " : "Frames ") + formatFrames(task.frames);
  if (task.tile.count > 0)
    text += fmt::format(", tile {} of {}", task.tile.number, task.tile.count);
  return toQt(text);
}

/// A step is shown as its most telling task.
TaskState stateOf(std::span<const TaskState> tasks) {
  using enum TaskState;
  for (const TaskState state : {Failed, Running, Blocked, Waiting}) {
    if (std::ranges::count(tasks, state) > 0) return state;
  }
  return Done;
}

/// The first of a step's tasks, and how many there are.
std::pair<size_t, size_t> tasksOf(const Plan& plan, uint32_t step) {
  const auto run = std::ranges::equal_range(plan.tasks, step, {}, &Task::step);
  return {run.begin() - plan.tasks.begin(), run.size()};
}

QTreeWidgetItem* itemFor(const Job& job) {
  const Submission& submission = job.submission();
  auto* item = new QTreeWidgetItem;
  item->setData(kName, kJobRole, toQt(job.folder().native()));
  item->setText(kName,
                QStringList{toQt("Job " + job.name()),
                            toQt(toPath(toQt(submission.scene)).filename().native()),
                            toQt(nameOf(submission.options.runner)),
                            QDateTime::fromSecsSinceEpoch(submission.time).toString("d MMM hh:mm")}
                    .join("   "));
  for (const Step& step : job.plan().steps) {
    auto* row = new QTreeWidgetItem(item);
    row->setText(kName, (titleOf(step) + "   " + toQt(submission.labels[step.variant])).trimmed());
    row->setData(kName, kStepRole, item->childCount() - 1);
    row->setChildIndicatorPolicy(QTreeWidgetItem::ShowIndicator);
  }
  return item;
}

}  // namespace

FarmPane::FarmPane(Workspace& workspace)
    : workspace_(workspace),
      tree_(new QTreeWidget),
      log_(new QPlainTextEdit),
      cancel_(new QPushButton("Cancel")),
      retry_(new QPushButton("Retry")),
      remove_(new QPushButton("Remove")) {
  setObjectName("farm");
  tree_->setHeaderLabels({"Work", "State", "Progress", "Tasks done"});
  tree_->header()->setStretchLastSection(false);
  tree_->header()->setSectionResizeMode(kName, QHeaderView::Stretch);
  tree_->header()->setDefaultSectionSize(kColumnPixels);
  tree_->setItemDelegateForColumn(kProgress, makeProgressCells(kShareRole, this));
  tree_->setUniformRowHeights(true);
  tree_->setFocusPolicy(Qt::NoFocus);
  log_->setReadOnly(true);
  log_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  log_->setPlaceholderText("Choose a task to see its log.");
  auto* halves = new QSplitter;
  halves->addWidget(tree_);
  halves->addWidget(log_);
  halves->setSizes({3000, 2000});
  auto* buttons = new QVBoxLayout;
  for (QPushButton* button : {cancel_, retry_, remove_}) {
    button->setObjectName(button->text());
    button->setFocusPolicy(Qt::NoFocus);
    buttons->addWidget(button);
  }
  buttons->addStretch();
  cancel_->setToolTip("Stop the job. What is done stays done.");
  retry_->setToolTip("Go on with the tasks that are not done.");
  remove_->setToolTip("Remove the job's record and logs. What it has made is left.");
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins(4, 4, 4, 4);
  row->addWidget(halves, 1);
  row->addLayout(buttons);

  connect(cancel_, &QPushButton::clicked, this, [this] { act(cancelJob); });
  connect(retry_, &QPushButton::clicked, this, [this] { act(startJob); });
  connect(remove_, &QPushButton::clicked, this,
          [this] { act([](const Job& job) { job.remove(); }); });
  connect(tree_, &QTreeWidget::currentItemChanged, this, [this] {
    enableButtons();
    look();
  });
  connect(tree_, &QTreeWidget::itemExpanded, this, [this](QTreeWidgetItem* item) {
    if (!item->parent()) return;
    const std::string job = item->parent()->data(kName, kJobRole).toString().toStdString();
    if (const Listed* listed = listedAs(job)) fillTasks(*item, *listed);
  });
  connect(&timer_, &QTimer::timeout, this, [this] {
    if (isVisible() && !reader_.busy()) look();
  });
  timer_.start(kLookMilliseconds);
  enableButtons();
}

void FarmPane::follow(const std::filesystem::path& job) {
  followed_ = job;
  look();
}

void FarmPane::showEvent(QShowEvent* /*event*/) { look(); }

void FarmPane::look() {
  reader_.submit([this, chosen = choice()](const std::stop_token& stop) {
    std::vector<Listed> jobs;
    std::string log;
    const auto problems = workspace_.activity.watch(stop, [&](const Observer& observer) {
      const std::filesystem::path cache = cacheOptions().folder;
      std::vector<int> numbers = Job::numbersIn(cache);
      for (; !numbers.empty() && jobs.size() < kListedJobs; numbers.pop_back()) {
        try {
          const Job job(Job::folderOf(cache, numbers.back()));
          jobs.push_back({job, statusOf(job)});
          if (job.folder() != chosen.job) continue;
          log = chosen.task < 0 ? failureReport(job, jobs.back().status) : job.log(chosen.task);
        } catch (const Error& error) {
          observer.progressFor("").warn(error.cause());
        }
      }
    });
    if (log.empty() && !problems.empty()) log = problems.front().cause;
    log.erase(0, log.size() - std::min(log.size(), kShownLogBytes));
    post(this, [this, jobs, log] { present(jobs, toQt(log)); });
  });
}

void FarmPane::present(std::vector<Listed> jobs, const QString& log) {
  const auto isKept = [&](const Listed& old) {
    return std::ranges::any_of(jobs, [&](const Listed& now) {
      return now.job.submission().token == old.job.submission().token;
    });
  };
  const bool wasRunning = std::ranges::any_of(
      jobs_, [](const Listed& each) { return each.status.state == JobState::Running; });
  for (auto i = static_cast<int>(jobs_.size()); i-- > 0;) {
    if (!isKept(jobs_[i])) delete tree_->takeTopLevelItem(i);
  }
  jobs_ = std::move(jobs);
  for (int i = 0; i < std::ssize(jobs_); ++i) {
    const auto& [job, status] = jobs_[i];
    QTreeWidgetItem* item = tree_->topLevelItem(i);
    if (!item || item->data(kName, kJobRole) != toQt(job.folder().native())) {
      tree_->insertTopLevelItem(i, item = itemFor(job));
    }
    showState(*item, nameOf(status.state));
    showProgress(*item, status.tasks);
    for (int step = 0; step < item->childCount(); ++step) {
      const auto [first, count] = tasksOf(job.plan(), step);
      const std::span tasks = std::span(status.tasks).subspan(first, count);
      QTreeWidgetItem& row = *item->child(step);
      showState(row, nameOf(stateOf(tasks)));
      showProgress(row, tasks);
      if (row.isExpanded()) fillTasks(row, jobs_[i]);
    }
    if (job.folder() != followed_) continue;
    followed_.clear();
    item->setExpanded(true);
    tree_->setCurrentItem(item);
  }
  if (log_->toPlainText() != log) {
    log_->setPlainText(log);
    log_->moveCursor(QTextCursor::End);
  }
  enableButtons();
  // The timeline shows the frames that the job has put in the cache.
  if (wasRunning) Q_EMIT workspace_.viewer.kept();
}

void FarmPane::fillTasks(QTreeWidgetItem& step, const Listed& listed) {
  const Plan& plan = listed.job.plan();
  const auto [first, count] = tasksOf(plan, step.data(kName, kStepRole).toUInt());
  for (size_t i = step.childCount(); i < count; ++i) {
    const Task& task = plan.tasks[first + i];
    auto* row = new QTreeWidgetItem(&step, {titleOf(plan.steps[task.step], task)});
    row->setData(kName, kTaskRole, static_cast<int>(first + i));
  }
  for (size_t i = 0; i < count; ++i) {
    showState(*step.child(static_cast<int>(i)), nameOf(listed.status.tasks[first + i]));
  }
}

FarmPane::Choice FarmPane::choice() const {
  const QTreeWidgetItem* item = tree_->currentItem();
  if (!item) return {};
  const QVariant task = item->data(kName, kTaskRole);
  while (item->parent()) item = item->parent();
  return {item->data(kName, kJobRole).toString().toStdString(), task.isValid() ? task.toInt() : -1};
}

const FarmPane::Listed* FarmPane::listedAs(const std::string& folder) const {
  const auto found =
      std::ranges::find_if(jobs_, [&](const Listed& each) { return each.job.folder() == folder; });
  return found == jobs_.end() ? nullptr : &*found;
}

void FarmPane::enableButtons() {
  const Listed* chosen = listedAs(choice().job);
  const bool running = chosen && chosen->status.state == JobState::Running;
  cancel_->setEnabled(running);
  retry_->setEnabled(chosen && !running && chosen->status.state != JobState::Done);
  remove_->setEnabled(chosen && !running);
}

void FarmPane::act(void (*effect)(const Job&)) {
  const Listed* chosen = listedAs(choice().job);
  if (!chosen) return;
  actor_.submit([this, effect, job = chosen->job](const std::stop_token& stop) {
    const auto problems = workspace_.activity.watch(stop, [&](const Observer&) { effect(job); });
    post(this, [this, problems] {
      if (!problems.empty()) Q_EMIT workspace_.scene.refused(toQt(problems.back().text()));
      look();
    });
  });
}

}  // namespace spindrift

#include "ui/state/simulator.h"

#include <fmt/core.h>

#include "engine/pipeline/durations.h"
#include "engine/pipeline/staging.h"
#include "ui/state/shown_part.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

/// Longer than the time between two moves of the mouse.
constexpr int kRestMilliseconds = 80;

/// A scene that has just opened gets its first picture before its simulations take the cores, but
/// they wait no longer than this.
constexpr int kOpeningMilliseconds = 10'000;

/// The time left goes by this many of the latest steps.
constexpr int kRecentSteps = 8;

}  // namespace

Simulator::Simulator(Workspace& workspace) : workspace_(workspace) {
  timer_.setSingleShot(true);
  timer_.setInterval(kRestMilliseconds);
  connect(&timer_, &QTimer::timeout, this, &Simulator::run);
  connect(&workspace.scene, &OpenScene::replaced, this,
          [this] { timer_.setInterval(kOpeningMilliseconds); });
  connect(&workspace.scene, &OpenScene::resultsChanged, this, &Simulator::followScene);
  connect(&workspace.activity, &Activity::stopRequested, this, [this] {
    if (state_ != State::Running) return;
    setPaused(true);
    stoppedByEsc_ = true;
  });
}

Simulator::~Simulator() = default;

const Simulator::Record& Simulator::record(const std::string& node) const {
  static const Record none;
  const auto found = records_.find(node);
  return found == records_.end() ? none : found->second;
}

void Simulator::setPaused(bool paused) {
  stoppedByEsc_ = false;
  if (std::exchange(paused_, paused) != paused) schedule();
}

void Simulator::setEvaluating(bool evaluating) {
  if (std::exchange(evaluating_, evaluating) != evaluating) schedule();
}

void Simulator::setFiguresWanted(bool wanted) {
  if (std::exchange(figuresWanted_, wanted) != wanted && wanted && state_ == State::Idle)
    schedule();
}

void Simulator::stopWaiting() {
  if (timer_.interval() != kRestMilliseconds) timer_.setInterval(kRestMilliseconds);
}

void Simulator::refresh() {
  if (stoppedByEsc_) paused_ = stoppedByEsc_ = false;
  reached_.reset();
  schedule();
}

void Simulator::followScene() {
  const Document& document = workspace_.scene.document();
  std::vector<std::string> nodes =
      slowSimulations(document, workspace_.scene.registry(), shownNodes(document));
  const auto isAsBefore = [&](const std::string& node) {
    return feedAlike(document_, document, node);
  };
  if (nodes == nodes_ && std::ranges::all_of(nodes, isAsBefore)) return;
  std::erase_if(records_, [&](const auto& entry) { return !isAsBefore(entry.first); });
  document_ = document;
  nodes_ = std::move(nodes);
  refresh();
}

void Simulator::schedule() {
  worker_.cancel();
  ++serial_;
  workspace_.activity.report(Activity::Source::Simulator, {});
  const bool complete = nodes_.empty() || (reached_ && *reached_ + 1 > document_.frames[1]);
  state_ = complete ? State::Idle : paused_ || !evaluating_ ? State::Paused : State::Running;
  // Even while it is paused, it finds how far the cache reaches.
  nodes_.empty() || !evaluating_ ? timer_.stop() : timer_.start();
  Q_EMIT changed();
}

void Simulator::run() {
  worker_.submit([this, document = document_, nodes = nodes_, known = records_, paused = paused_,
                  reads = figuresWanted_, serial = serial_](const std::stop_token& stop) {
    Evaluator& evaluator = *workspace_.evaluator;
    const auto deliver = [&](std::function<void()> call) {
      post(this, [this, serial, call = std::move(call)] {
        if (serial == serial_) call();
      });
    };
    const auto problems = workspace_.activity.watch(stop, [&](const Observer& observer) {
      const auto visit = [&](double frame) {
        std::vector<FrameFigures> figures;
        figures.reserve(nodes.size());
        for (const std::string& node : nodes)
          figures.push_back(simulateFrame(evaluator, {document, frame, observer}, node));
        deliver([this, frame, figures] { accept(frame, figures); });
      };
      std::vector<double> passed;
      const auto announce = [&] {
        if (!passed.empty()) deliver([this, frame = passed.back()] { accept(frame, {}); });
      };
      for (int i = 0; document.frames[0] + i <= document.frames[1]; ++i) {
        const double frame = document.frames[0] + i;
        Progress({stop}).check();
        if (areSimulated(evaluator, {document, frame, observer}, nodes)) {
          passed.push_back(frame);
          continue;
        }
        announce();
        if (paused) break;
        visit(frame);
      }
      announce();
      for (const double frame : reads ? passed : std::vector<double>()) {
        const auto lacks = [&](const std::string& node) {
          return !known.contains(node) || !known.at(node).contains(frame);
        };
        if (std::ranges::any_of(nodes, lacks)) visit(frame);
      }
    });
    deliver([this, problems, reads] {
      workspace_.activity.report(Activity::Source::Simulator, problems);
      if (hasError(problems)) state_ = State::Failed;
      if (figuresWanted_ && !reads && state_ == State::Idle) return schedule();
      Q_EMIT changed();
    });
  });
}

void Simulator::accept(double frame, const std::vector<FrameFigures>& figures) {
  for (size_t i = 0; i < figures.size(); ++i) records_[nodes_[i]].try_emplace(frame, figures[i]);
  reached_ = std::max(frame, reached_.value_or(frame));
  if (*reached_ + 1 > document_.frames[1]) state_ = State::Idle;
  Q_EMIT changed();
}

std::optional<double> Simulator::secondsLeft() const {
  double pace = 0;
  for (const std::string& node : nodes_) {
    double sum = 0;
    int count = 0;
    const Record& frames = record(node);
    // The first frame's time holds the pre-roll's.
    for (auto at = frames.rbegin();
         at != frames.rend() && at->first > document_.frames[0] && count < kRecentSteps; ++at) {
      if (at->second.seconds) sum += *at->second.seconds, ++count;
    }
    pace += sum / std::max(count, 1);
  }
  return pace > 0 && reached_ ? std::optional(pace * (document_.frames[1] - *reached_))
                              : std::nullopt;
}

std::string Simulator::status() const {
  const std::string place =
      reached_ ? fmt::format("frame {} of {}", *reached_, document_.frames[1]) : "its start";
  if (state_ == State::Idle) return "";
  if (state_ == State::Failed)
    return "Simulation failed " + std::string(reached_ ? "after " : "at ") + place;
  if (state_ == State::Paused) return "Simulation paused at " + place + " · Shift+S resumes";
  const std::optional<double> left = secondsLeft();
  return "Simulating · " + (reached_ ? place : "starting") +
         (left ? " · " + formatDuration(*left) + " left" : "");
}

}  // namespace spindrift

#include "ui/state/activity.h"

#include <algorithm>
#include <set>

#include "engine/graph/evaluator.h"
#include "ui/state/priority.h"

namespace spindrift {
namespace {

constexpr int kPollMilliseconds = 70;

}  // namespace

Problem Problem::from(const Error& error) {
  return {Severity::Error, error.node(), error.param(), error.cause()};
}

std::string Problem::text() const {
  if (node.empty()) return cause;
  return node + (param.empty() ? "" : "." + param) + ": " + cause;
}

bool hasError(const std::vector<Problem>& problems) {
  return std::ranges::count(problems, Problem::Severity::Error, &Problem::severity) > 0;
}

Activity::Activity() {
  connect(&timer_, &QTimer::timeout, this, &Activity::poll);
  timer_.start(kPollMilliseconds);
}

std::vector<Problem> Activity::watch(const std::stop_token& stop,
                                     const std::function<void(const Observer&)>& work) {
  giveWayToWindow();
  std::vector<Problem> found;
  std::set<std::string> begun;
  bool cancelled = false;
  const auto onProgress = [&](const std::string& node, double fraction) {
    const std::scoped_lock lock(mutex_);
    begun.insert(node);
    live_[node] = fraction;
    if (fraction >= 1) live_.erase(node);
  };
  const auto onWarning = [&](const std::string& node, const std::string& message) {
    const std::scoped_lock lock(mutex_);
    found.push_back({Problem::Severity::Warning, node, "", message});
  };
  try {
    work({stop, onProgress, onWarning});
  } catch (const Cancelled&) {
    cancelled = true;  // Thrown again below, once the progress has been cleared.
  } catch (const Error& error) {
    found.push_back(Problem::from(error));
  } catch (const std::exception& failure) {
    found.push_back({.cause = failure.what()});
  }
  const std::scoped_lock lock(mutex_);
  for (const std::string& node : begun) live_.erase(node);
  if (cancelled || stop.stop_requested()) throw Cancelled();
  return found;
}

void Activity::poll() {
  Working now;
  {
    const std::scoped_lock lock(mutex_);
    now = live_;
  }
  Working lasting = now;
  std::erase_if(lasting, [&](const auto& entry) { return !lastSeen_.contains(entry.first); });
  lastSeen_ = std::move(now);
  if (lasting == shown_) return;
  shown_ = std::move(lasting);
  Q_EMIT workingChanged();
}

const std::vector<Problem>& Activity::reported(Source source) const {
  return bySource_.at(static_cast<size_t>(source));
}

void Activity::report(Source source, std::vector<Problem> problems) {
  if (problems == reported(source)) return;
  bySource_.at(static_cast<size_t>(source)) = std::move(problems);
  all_.clear();
  std::set<std::string> seen;
  for (const auto& list : bySource_) {
    for (const Problem& problem : list) {
      if (seen.insert(problem.text()).second) all_.push_back(problem);
    }
  }
  std::ranges::stable_sort(all_, {}, &Problem::severity);
  Q_EMIT problemsChanged();
}

}  // namespace spindrift

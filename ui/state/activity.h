// What the background workers are doing, and what they have found wrong.
#pragma once

#include <QTimer>
#include <array>
#include <functional>
#include <map>
#include <mutex>
#include <stop_token>
#include <string>
#include <vector>

namespace spindrift {

class Error;
struct Observer;

struct Problem {
  enum class Severity { Error, Warning };

  Severity severity = Severity::Error;
  std::string node, param;  ///< either may be empty
  std::string cause;

  bool operator==(const Problem&) const = default;

  static Problem from(const Error& error);
  /// "sea.depth: the cause".
  std::string text() const;
};

class Activity : public QObject {
  Q_OBJECT

 public:
  /// Who found a problem. Each replaces its own findings and leaves the others'.
  enum class Source { File, Viewer, Inspection, Survey, Simulator };
  /// The fraction done, by node.
  using Working = std::map<std::string, double, std::less<>>;

  Activity();

  /// On a worker's thread: runs `work`, shows its progress, and returns its warnings and its
  /// error, if any. Cancelled passes through.
  std::vector<Problem> watch(const std::stop_token& stop,
                             const std::function<void(const Observer&)>& work);

  /// The nodes that have been at work for long enough to be worth showing.
  const Working& working() const { return shown_; }

  void report(Source source, std::vector<Problem> problems);
  const std::vector<Problem>& reported(Source source) const;
  /// Errors first, each once.
  const std::vector<Problem>& problems() const { return all_; }

 Q_SIGNALS:
  void workingChanged();
  void problemsChanged();
  /// Every worker should give up what it is doing.
  void stopRequested();

 private:
  void poll();

  // Workers report far more often than anyone can read, so they write here and a timer looks.
  std::mutex mutex_;
  Working live_;
  Working lastSeen_, shown_;
  QTimer timer_;

  std::array<std::vector<Problem>, 5> bySource_;
  std::vector<Problem> all_;
};

bool hasError(const std::vector<Problem>& problems);

}  // namespace spindrift

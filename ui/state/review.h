// The inspector's findings in what is shown: at this frame while anyone is looking, and over the
// whole range on request.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "engine/pipeline/inspecting/findings.h"
#include "ui/state/rest_job.h"

namespace spindrift {

class Review : public QObject {
  Q_OBJECT

 public:
  enum class Watcher { Pane, Pick };

  enum class Stage {
    None,      ///< any findings are of an earlier scene or frame
    Measured,  ///< they are current, but no fix has been tried
    Complete,
  };

  /// The worst finding of each frame that has been inspected; nothing for a clean one.
  using Strip = std::map<double, std::optional<Severity>>;

  explicit Review(Workspace& workspace);

  /// It inspects only while something watches.
  void setWatched(Watcher watcher, bool watching);
  bool watched() const { return !watchers_.empty(); }

  /// Worst first.
  const std::vector<Finding>& findings() const { return findings_; }
  Stage stage() const { return stage_; }
  const RestJob& job() const { return job_; }

  /// Null if none is. It is kept for as long as later passes find the same flaw.
  const Finding* chosen() const { return chosen_ ? &findings_[*chosen_] : nullptr; }
  /// Selects its node too.
  void choose(size_t index);
  /// The next, or for -1 the previous.
  void step(int by);

  /// As one step of undo. It does nothing unless the finding is current and has a fix.
  void applyFix(const Finding& finding);

  const Strip& strip() const { return strip_; }
  void scan();
  void endScan();
  /// The share of the frames that is done, while it scans.
  const std::optional<double>& scanned() const { return scanned_; }

 Q_SIGNALS:
  void findingsChanged();
  void stripChanged();
  /// Every pane should bring the chosen finding into sight.
  void revealed();

 private:
  void invalidate();
  void forgetEveryFrame();
  void accept(std::vector<Finding> findings, Stage stage, double frame);
  RestJob::Work work();

  Workspace& workspace_;
  std::set<Watcher> watchers_;
  std::vector<Finding> findings_;
  Stage stage_ = Stage::None;
  std::optional<size_t> chosen_;
  std::optional<Box3d> crop_;  ///< the viewer's, as last seen
  Strip strip_;
  std::optional<double> scanned_;
  uint64_t scanSerial_ = 0;
  RestJob job_;
  LatestWorker scanner_;
};

}  // namespace spindrift

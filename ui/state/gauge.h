// A wave gauge: the height of the shown sea at one place, over the scene's frames. Like the
// playhead, it is no part of the document.
#pragma once

#include <QTimer>
#include <map>
#include <optional>
#include <string>

#include "engine/core/math.h"
#include "engine/graph/latest_worker.h"

namespace spindrift {

struct Workspace;

struct GaugeRecord {
  std::map<double, double> heights;  ///< metres, by frame; it fills in from coarse to fine
  bool complete = false;
  std::string problem;  ///< why it will not be completed
};

class Gauge : public QObject {
  Q_OBJECT

 public:
  explicit Gauge(Workspace& workspace);

  /// (x, z), if it is in the water.
  const std::optional<Vec2d>& place() const { return place_; }
  void setPlace(const std::optional<Vec2d>& place);

  const GaugeRecord& record() const { return record_; }
  /// Whether the record is of an earlier scene or place.
  bool stale() const { return stale_; }

 Q_SIGNALS:
  void moved();
  void recordChanged();

 private:
  void invalidate();
  void measure();

  Workspace& workspace_;
  std::optional<Vec2d> place_;
  GaugeRecord record_;
  bool stale_ = false;
  uint64_t serial_ = 0;
  QTimer restTimer_;
  LatestWorker worker_;
};

}  // namespace spindrift

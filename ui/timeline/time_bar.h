// The ruler of frames: the playhead, the current node's keys, what is cached, and findings.
#pragma once

#include <QWidget>
#include <optional>
#include <set>

namespace spindrift {

struct Workspace;

/// The frames on which the current node has a key.
std::set<double> keyedFrames(const Workspace& workspace);

class TimeBar : public QWidget {
 public:
  explicit TimeBar(Workspace& workspace);

  double pixelOf(double frame) const;

 protected:
  void paintEvent(QPaintEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  void paintRuler(QPainter& painter) const;
  void paintCache(QPainter& painter) const;
  void paintFindings(QPainter& painter) const;
  /// A mark may be too thin to hit, so a click near it counts.
  std::optional<double> flaggedFrameAt(QPointF pixel) const;
  void paintPlayhead(QPainter& painter) const;

  Workspace& workspace_;
};

}  // namespace spindrift

// The ruler of frames: the playhead, the current node's keys, and what is cached.
#pragma once

#include <QWidget>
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
  void paintPlayhead(QPainter& painter) const;

  Workspace& workspace_;
};

}  // namespace spindrift

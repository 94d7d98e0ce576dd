// The current node's keyed parameters as the curve editor shows them.
#pragma once

#include <QColor>
#include <QRectF>
#include <set>

#include "ui/state/param_edits.h"

class QPainter;

namespace spindrift {

/// One component of a keyed parameter.
struct CurveChannel {
  ParamRef param;
  Param setting;
  size_t component = 0;
  QString label;
  QColor colour;
};

/// One key of a channel.
struct KeyId {
  size_t channel = 0;
  double frame = 0;

  auto operator<=>(const KeyId&) const = default;
};

struct CurveView {
  std::vector<CurveChannel> channels;
  std::set<KeyId> selected;
  QRectF window{0, 0, 1, 1};  ///< frames across and values upward
  QRectF plot;                ///< the pixels that show it
  std::optional<QRectF> marquee;

  QPointF toPixel(QPointF point) const;
  QPointF toPoint(QPointF pixel) const;

  /// Each key, with its pixel.
  std::vector<std::pair<KeyId, QPointF>> keys() const;

  /// Shows these frames, and every key.
  void fit(const std::array<double, 2>& frames);

  void paint(QPainter& painter, double playhead) const;
};

std::vector<CurveChannel> keyedChannels(Workspace& workspace);

}  // namespace spindrift

#include "ui/timeline/gauge_pane.h"

#include <fmt/core.h>

#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

/// Flat water is plotted on this scale, in metres, so that rounding is not blown up into waves.
constexpr double kLeastReach = 0.01;

}  // namespace

GaugePane::GaugePane(Workspace& workspace) : FramePlot(workspace), workspace_(workspace) {
  setObjectName("gauge");
  connect(&workspace.gauge, &Gauge::recordChanged, this, &GaugePane::follow);
  connect(&workspace.playhead, &Playhead::frameChanged, this, &GaugePane::follow);
  follow();
}

QString GaugePane::caption() const {
  const Gauge& gauge = workspace_.gauge;
  if (!gauge.place()) return "Press G over the viewport, then click the water.";
  const GaugeRecord& record = gauge.record();
  std::string text = fmt::format("At x {:.1f}, z {:.1f}", gauge.place()->x, gauge.place()->y);
  if (!record.problem.empty()) return toQt(text + ": " + record.problem);
  if (gauge.stale() || !record.complete) return toQt(text + "  ·  measuring…");
  if (const auto now = record.heights.find(workspace_.playhead.frame());
      now != record.heights.end()) {
    text += fmt::format("  ·  now {:+.2f} m", now->second);
  }
  const auto crest =
      std::ranges::max_element(record.heights, {}, [](auto at) { return at.second; });
  return toQt(text +
              fmt::format("  ·  highest {:+.2f} m at frame {}", crest->second, crest->first));
}

void GaugePane::follow() {
  const Gauge& gauge = workspace_.gauge;
  const GaugeRecord& record = gauge.record();
  double reach = kLeastReach;
  for (const auto& [frame, metres] : record.heights)
    reach = std::max(reach, 1.1 * std::abs(metres));
  setSeries({caption(), " m", gauge.stale() ? colours::kDim : kindColour("ocean"), record.heights,
             -reach, reach, !record.problem.empty()});
}

}  // namespace spindrift

#include "ui/timeline/simulation_pane.h"

#include <fmt/core.h>

#include <QBoxLayout>
#include <QLabel>
#include <QToolButton>

#include "engine/graph/playback.h"
#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/state/simulator.h"
#include "ui/state/workspace.h"
#include "ui/timeline/frame_plot.h"

namespace spindrift {
namespace {

using Series = FramePlot::Series;

Series seriesOf(const Simulator::Record& record, std::optional<double> FrameFigures::*figure) {
  Series series{.high = 0};
  for (const auto& [frame, figures] : record) {
    if (const auto value = figures.*figure)
      series.high = std::max(series.high, 1.1 * (series.values[frame] = *value));
  }
  if (series.high == 0) series.high = 1;
  return series;
}

/// The value at the playhead, or at the last frame before it that has one.
double valueAt(const Series& series, double frame) {
  const auto after = series.values.upper_bound(frame);
  return (after == series.values.begin() ? after : std::prev(after))->second;
}

/// As a change from the first frame's, on a scale at which the 2% that matters can be seen.
Series volumeSeries(const Simulator::Record& record, double frame) {
  Series series = seriesOf(record, &FrameFigures::volume);
  series.colour = kindColour("ocean");
  if (series.values.empty()) return series;
  const double first = series.values.begin()->second;
  series.caption = toQt(fmt::format("Volume  ·  {:.4g} m³", valueAt(series, frame)));
  series.unit = " m³";
  if (first <= 0 || series.high > 1.5 * first) return series;
  series.high = 2.2;
  for (auto& [at, value] : series.values)
    series.high = std::max(series.high, 1.1 * std::abs(value = 100 * (value / first - 1)));
  series.low = -series.high;
  series.unit = "%";
  series.caption += toQt(fmt::format("  ·  {:+.2f}% since frame {}", valueAt(series, frame),
                                     series.values.begin()->first));
  return series;
}

Series particleSeries(const Simulator::Record& record, double frame) {
  Series series = seriesOf(record, &FrameFigures::particles);
  series.colour = colours::kText;
  series.caption = series.values.empty()
                       ? "Volume"
                       : "Points  ·  " + countText(static_cast<size_t>(valueAt(series, frame)));
  return series;
}

Series paceSeries(Simulator::Record record, double frame, double firstFrame) {
  record.erase(firstFrame);  // Its time is the start's and the pre-roll's.
  Series series = seriesOf(record, &FrameFigures::seconds);
  series.colour = colours::kSelected;
  series.unit = " s";
  series.caption = "Step time";
  if (!series.values.empty()) {
    series.caption += toQt(fmt::format("  ·  {:.2g} s", valueAt(series, frame)));
  } else if (!record.empty()) {
    series.caption += "  ·  these frames came from the cache";
  }
  return series;
}

}  // namespace

SimulationPane::SimulationPane(Workspace& workspace)
    : workspace_(workspace),
      status_(new QLabel),
      amount_(new FramePlot(workspace)),
      pace_(new FramePlot(workspace)) {
  setObjectName("simulation");
  amount_->setObjectName("volume");
  pace_->setObjectName("step time");
  status_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* heading = new QHBoxLayout;
  heading->setContentsMargins(6, 2, 6, 0);
  for (const char* id : {"sim.pause", "sim.lock"}) {
    auto* button = new QToolButton;
    button->setDefaultAction(workspace.actions[id]);
    button->setFocusPolicy(Qt::NoFocus);
    heading->addWidget(button);
  }
  heading->addWidget(status_, 1);
  auto* plots = new QHBoxLayout;
  plots->addWidget(amount_, 1);
  plots->addWidget(pace_, 1);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(0, 0, 0, 0);
  column->setSpacing(2);
  column->addLayout(heading);
  column->addLayout(plots, 1);
  connect(workspace.simulator.get(), &Simulator::changed, this, &SimulationPane::follow);
  connect(&workspace.scene, &OpenScene::selectionChanged, this, &SimulationPane::follow);
  connect(&workspace.playhead, &Playhead::frameChanged, this, &SimulationPane::follow);
}

void SimulationPane::showEvent(QShowEvent*) {
  workspace_.simulator->setFiguresWanted(true);
  follow();
}

void SimulationPane::hideEvent(QHideEvent*) { workspace_.simulator->setFiguresWanted(false); }

std::string SimulationPane::subject() const {
  const std::vector<std::string>& nodes = workspace_.simulator->nodes();
  const auto found = std::ranges::find(nodes, workspace_.scene.currentResult());
  return found != nodes.end() ? *found : nodes.empty() ? "" : nodes.front();
}

void SimulationPane::follow() {
  if (!isVisible()) return;
  const Simulator& simulator = *workspace_.simulator;
  const Document& document = workspace_.scene.document();
  const std::string name = subject(), status = simulator.status();
  const Node* node = document.find(name);
  status_->setText(!node ? "No simulation is shown."
                         : toQt(name + "  ·  " +
                                (isLocked(*node)  ? "Locked"
                                 : status.empty() ? "Every frame is simulated"
                                                  : status)));
  const double frame = workspace_.playhead.frame();
  const Simulator::Record& record = simulator.record(name);
  Series volume = volumeSeries(record, frame);
  Series amount = volume.values.empty() ? particleSeries(record, frame) : std::move(volume);
  // Plants have neither.
  amount_->setVisible(!node || !amount.values.empty() || node->type.starts_with("liquid."));
  amount_->setSeries(std::move(amount));
  pace_->setSeries(paceSeries(record, frame, document.frames[0]));
}

}  // namespace spindrift

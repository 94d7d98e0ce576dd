#include "ui/viewport/viewport_status.h"

#include <fmt/core.h>

#include "ui/state/simulator.h"
#include "ui/state/views.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

std::string viewStatusOf(const Workspace& workspace, const std::string& work) {
  const Views& views = *workspace.views;
  if (!views.active() && workspace.viewer.wedge()) return "Wedge · Shift+Q closes it";
  if (!views.active()) return workspace.viewer.crop() ? "Preview, but for the crop" : "";
  const std::string title(nameOf(views.chosen()->kind).title);
  if (workspace.playhead.playing()) return title + " returns when playback stops";
  if (views.job().state() == RestJob::State::Stopped) return "Stale · stopped · F5 starts again";
  return views.job().busy() ? "Measuring · " + title + work : "";
}

}  // namespace

std::string viewportStatus(const Workspace& workspace) {
  std::string work;
  for (const auto& [node, fraction] : workspace.activity.working()) {
    work = fmt::format(" · {} {:.0f}% · Esc stops", node, 100 * fraction);
  }
  switch (workspace.viewer.state()) {
    case Viewer::State::Current:
      if (std::string status = viewStatusOf(workspace, work); !status.empty()) return status;
      [[fallthrough]];
    case Viewer::State::Simulating:
      return workspace.simulator->status();
    case Viewer::State::Refining:
      return "Preview" + work;
    case Viewer::State::Late:
      return "Stale" + work;
    case Viewer::State::Failed:
      return "Stale";
    case Viewer::State::Stopped:
      return "Stale · stopped · F5 starts again";
    case Viewer::State::Paused:
      return "Stale · evaluation is paused · Ctrl+P resumes";
  }
  return "";
}

}  // namespace spindrift

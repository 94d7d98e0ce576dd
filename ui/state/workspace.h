// All that the panes share. A pane takes the workspace, listens to the parts that it shows, and
// edits through `scene`; panes do not know one another.
#pragma once

#include <filesystem>
#include <memory>

#include "ui/actions/actions.h"
#include "ui/state/activity.h"
#include "ui/state/gauge.h"
#include "ui/state/inspection.h"
#include "ui/state/open_scene.h"
#include "ui/state/playhead.h"
#include "ui/state/viewer.h"

namespace spindrift {

class Evaluator;
class Review;
class Simulator;
class Views;

struct Workspace {
  /// The registry must outlive it. Settings and autosaves are kept in `folder`.
  Workspace(const Registry& registry, std::filesystem::path folder);
  ~Workspace();

  const std::filesystem::path userFolder;
  /// For workers only: the UI thread never evaluates.
  const std::unique_ptr<Evaluator> evaluator;
  Actions actions;
  OpenScene scene;
  Playhead playhead;
  Activity activity;
  const std::unique_ptr<Simulator> simulator;
  Viewer viewer;
  Inspection inspection;
  Gauge gauge;
  const std::unique_ptr<Views> views;
  const std::unique_ptr<Review> review;
};

/// From a worker: runs `call` on the UI thread, unless `receiver` is gone by then.
void post(QObject* receiver, std::function<void()> call);

}  // namespace spindrift

#include "ui/viewport/annotations.h"

#include <QAction>

#include "ui/inspector/finding_words.h"
#include "ui/look/theme.h"
#include "ui/state/review.h"
#include "ui/state/views.h"
#include "ui/state/workspace.h"
#include "ui/viewport/overlay.h"
#include "ui/viewport/render_thread.h"

namespace spindrift {

Annotations::Annotations(Workspace& workspace, const std::function<void()>& repaint,
                         const std::function<void()>& redraw)
    : regions(workspace, repaint),
      glow(workspace, redraw),
      picks(workspace, repaint),
      view(workspace),
      workspace_(workspace) {
  connect(workspace.review.get(), &Review::findingsChanged, this, repaint);
  connect(&workspace.views->job(), &RestJob::stateChanged, this, repaint);
  connect(workspace.views.get(), &Views::choiceChanged, this, repaint);
  connect(workspace.review.get(), &Review::revealed, &picks, &PickReadout::clear);
}

bool Annotations::hasPanel() const { return picks.pick() || workspace_.views->active(); }

bool Annotations::showsFindings() const {
  return workspace_.review->watched() && workspace_.review->stage() != Review::Stage::None;
}

void Annotations::draw(const Camera& camera, const Drawing* shown, bool toolHasPanel) {
  view.setDiagram(shown ? shown->order.stage->diagram : nullptr);
  regions.draw(camera);
  if (showsFindings()) drawFindings(camera);
  view.draw(camera, {1, toolHasPanel ? 0.4 : 1});
  picks.draw(camera);
}

void Annotations::drawFindings(const Camera& camera) const {
  const Review& review = *workspace_.review;
  const Sketch sketch(camera);
  for (size_t i = review.findings().size(); i-- > 0;) {
    const Finding& finding = review.findings()[i];
    const QColor colour = severityColour(finding.severity);
    sketch.pin(finding.position, std::to_string(i + 1), colour);
    if (&finding != review.chosen()) continue;
    sketch.reticle(finding.position, colour);
    sketch.label(finding.position, titleOf(finding) + " · " + blameOf(finding), {18, -47});
  }
}

void Annotations::click(const Camera& camera, QPointF pixel, const Drawing& shown) {
  const Vec2d at(pixel.x(), pixel.y());
  Review& review = *workspace_.review;
  for (size_t i = 0; showsFindings() && i < review.findings().size(); ++i) {
    if (!Sketch(camera).isOnPin(review.findings()[i].position, at)) continue;
    workspace_.actions["inspect.pane"]->setChecked(true);
    return review.choose(i);
  }
  if (workspace_.playhead.playing()) {
    workspace_.playhead.stop();
    workspace_.playhead.setFrame(shown.order.frame);
  }
  picks.pickAlong({camera.position, camera.rayThrough(at)}, shown);
}

}  // namespace spindrift

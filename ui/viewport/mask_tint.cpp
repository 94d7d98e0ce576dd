#include "ui/viewport/mask_tint.h"

#include <imgui.h>

#include <QImage>

#include "engine/graph/evaluator.h"
#include "engine/nodes/kinds.h"
#include "ui/look/theme.h"
#include "ui/state/shown_part.h"
#include "ui/state/workspace.h"
#include "ui/viewport/overlay.h"

namespace spindrift {
namespace {

/// A mask is soft, so a tint this many samples across looks smooth and is quick to make.
constexpr int kColumns = 320;
/// Light enough for the waves to be judged through it.
constexpr float kFullAlpha = 80;

QImage tintOf(const Mask& mask, const Camera& camera) {
  const double step = 1.0 * camera.resolution.x / kColumns;
  QImage tint(kColumns, std::clamp<int>(camera.resolution.y / step, 1, kColumns),
              QImage::Format_RGBA8888);
  tint.fill(withAlpha(kindColour("mask"), 0));
  const auto [right, up, forward] = camera.axes();
  const Vec3d ahead = forward * camera.focalPixels();
  for (int j = 0; j < tint.height(); ++j) {
    const Vec3d row = ahead + up * (camera.resolution.y * (0.5 - (j + 0.5) / tint.height()));
    uchar* texels = tint.scanLine(j);
    for (int i = 0; i < kColumns; ++i) {
      const Vec3d ray = row + right * (step * (i + 0.5 - 0.5 * kColumns));
      if (ray.y * camera.position.y >= 0) continue;
      const Vec3d point = camera.position - ray * (camera.position.y / ray.y);
      texels[4 * i + 3] = kFullAlpha * std::clamp(mask.at({point.x, point.z}), 0.0F, 1.0F);
    }
  }
  return tint;
}

}  // namespace

MaskTint::MaskTint(Workspace& workspace, std::function<void()> changed)
    : workspace_(workspace), changed_(std::move(changed)) {
  connect(&workspace.scene, &OpenScene::selectionChanged, this, &MaskTint::follow);
  connect(&workspace.scene, &OpenScene::resultsChanged, this, &MaskTint::follow);
  connect(&workspace.scene, &OpenScene::selectionChanged, this, &MaskTint::followGround);
  connect(&workspace.viewer, &Viewer::stagedChanged, this, &MaskTint::followGround);
  connect(&workspace.playhead, &Playhead::frameChanged, this, &MaskTint::follow);
  connect(&workspace.activity, &Activity::stopRequested, this, [this] { worker_.cancel(); });
}

void MaskTint::follow() {
  const OpenScene& scene = workspace_.scene;
  const Document& document = scene.document();
  std::string node = scene.selection().empty() ? document.display : scene.currentResult();
  if (firstKind(document, scene.registry(), node) != kKindOf<Mask>) node.clear();
  if (std::exchange(node_, node) != node) {
    worker_.cancel();
    show(nullptr);
  }
  if (node.empty() || workspace_.viewer.state() == Viewer::State::Paused) return;
  worker_.submit(
      [this, document, node, frame = workspace_.playhead.frame()](const std::stop_token& stop) {
        std::shared_ptr<const Mask> mask;
        // The inspection reports the current node's problems.
        workspace_.activity.watch(stop, [&](const Observer& observer) {
          mask = workspace_.evaluator->evaluate<Mask>({document, frame, observer}, {node});
        });
        post(this, [this, node, mask] {
          if (node == node_) show(mask);
        });
      });
}

void MaskTint::followGround() {
  const OpenScene& scene = workspace_.scene;
  const auto paintsCharacter = [&scene] {
    const Node* node = scene.document().find(scene.currentResult());
    return node && node->type == "splash.paint";
  };
  const auto wanted = [this, &scene, paintsCharacter] {
    // During playback the plants themselves are what is being judged.
    return !scene.selection().empty() && !workspace_.playhead.playing() &&
           (paintsCharacter() || firstKind(scene.document(), scene.registry(),
                                           scene.currentResult()) == kKindOf<GroundMask>);
  };
  const Staged& staged = workspace_.viewer.staged();
  if (!wanted() || !staged.preview) {
    if (!std::exchange(dots_, {}).empty()) changed_();
    return;
  }
  stippler_.submit([this, wanted, staged, onCharacter = paintsCharacter(),
                    document = scene.document(),
                    node = scene.currentResult()](const std::stop_token& stop) {
    std::vector<GroundPoint> dots;
    workspace_.activity.watch(stop, [&](const Observer& observer) {
      const Request request{document, staged.frame, observer};
      Evaluator& evaluator = *workspace_.evaluator;
      dots = onCharacter
                 ? stipple(*evaluator.evaluate<Mesh>(request, {node}))
                 : stipple(*staged.preview, *evaluator.evaluate<GroundMask>(request, {node}),
                           Progress({stop}));
    });
    post(this, [this, wanted, dots] {
      if (wanted()) dots_ = dots, changed_();
    });
  });
}

void MaskTint::show(std::shared_ptr<const Mask> mask) {
  if (mask == mask_) return;
  mask_ = std::move(mask);
  uploadedFor_.reset();
  changed_();
}

void MaskTint::draw(const Camera& camera) {
  for (const GroundPoint& dot : dots_) {
    const auto pixel = dot.normal.dot(camera.position - dot.site.now) > 0
                           ? pixelOf(camera, dot.site.now)
                           : std::nullopt;
    if (!pixel) continue;
    const Vec2f at(*pixel);
    const QColor ink = kindColour("mask");
    ImGui::GetBackgroundDrawList()->AddRectFilled(
        {at.x - 1, at.y - 1}, {at.x + 1, at.y + 1},
        IM_COL32(ink.red(), ink.green(), ink.blue(), static_cast<int>(170 * dot.value)));
  }
  if (!mask_) return;
  if (std::exchange(uploadedFor_, camera) != camera) {
    const QImage tint = tintOf(*mask_, camera);
    uploadPicture(texture_, {tint.width(), tint.height()}, tint.constBits());
  }
  ImGui::GetBackgroundDrawList()->AddImage(imageOf(texture_), {0, 0}, ImGui::GetIO().DisplaySize);
}

}  // namespace spindrift

#include "ui/state/errand.h"

#include "engine/graph/evaluator.h"
#include "ui/look/banner.h"
#include "ui/look/strings.h"
#include "ui/state/workspace.h"

namespace spindrift {

Errand::Errand(Workspace& workspace, Banners& banners, QString banner)
    : workspace_(workspace), banners_(banners), banner_(std::move(banner)) {
  const auto abandon = [this] {
    worker_.cancel();
    ++serial_;
    running_ = false;
    banners_.dismiss(banner_);
  };
  connect(&workspace.activity, &Activity::stopRequested, this, abandon);
  connect(&workspace.scene, &OpenScene::replaced, this, abandon);
}

void Errand::run(const QString& doing, Work work) {
  if (std::exchange(running_, true)) {
    Q_EMIT workspace_.scene.refused("That must wait for the work in hand. Esc stops it.");
    return;
  }
  banners_.announce(banner_, doing,
                    {{"Stop", [this] { Q_EMIT workspace_.activity.stopRequested(); }}},
                    Banners::Tone::News);
  worker_.submit([this, work = std::move(work), document = workspace_.scene.document(),
                  serial = serial_](const std::stop_token& stop) {
    std::function<void()> finish;
    const auto problems = workspace_.activity.watch(stop, [&](const Observer& observer) {
      finish = work({document, document.frames[0], observer});
    });
    post(this, [this, finish, problems, serial] {
      if (serial != serial_) return;
      running_ = false;
      banners_.dismiss(banner_);
      finish ? finish() : banners_.announce(banner_, toQt(problems.back().text()), {{"Close"}});
    });
  });
}

}  // namespace spindrift

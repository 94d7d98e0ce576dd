#include "ui/delivery/version_watch.h"

#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/graph/reference.h"
#include "ui/look/banner.h"
#include "ui/look/strings.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

constexpr int kLookMilliseconds = 2000;
constexpr size_t kListedChanges = 6;

QString bannerOf(const std::string& reference) { return toQt("version of " + reference); }

std::string describe(const NewerVersion& newer) {
  const Manifest& manifest = newer.manifest;
  const std::span listed =
      std::span(newer.changes).first(std::min(newer.changes.size(), kListedChanges));
  const size_t more = newer.changes.size() - listed.size();
  return fmt::format("{} has version {}, and {} has published version {}{}\n{}{}", newer.reference,
                     newer.from, manifest.author, manifest.version,
                     manifest.note.empty() ? "." : ": “" + manifest.note + "”",
                     listed.empty() ? "Nothing that it takes has changed." : join(listed, "; "),
                     more == 0 ? "" : fmt::format("; and {} more", more));
}

}  // namespace

VersionWatch::VersionWatch(Workspace& workspace, Banners& banners, QObject* owner)
    : QObject(owner), workspace_(workspace), banners_(banners) {
  connect(&timer_, &QTimer::timeout, this, &VersionWatch::look);
  connect(&workspace.scene, &OpenScene::replaced, this, [this] {
    offer({});
    look();
  });
  timer_.start(kLookMilliseconds);
}

void VersionWatch::look() {
  const Document& document = workspace_.scene.document();
  const auto refers = [](const auto& entry) { return entry.second.reference != nullptr; };
  if (std::ranges::none_of(document.subnets, refers)) return offer({});
  worker_.submit([this, document](const std::stop_token&) {
    post(this, [this, subnets = document.subnets,
                found = newerVersions(document, workspace_.scene.registry())] {
      if (subnets == workspace_.scene.document().subnets) offer(found);
    });
  });
}

void VersionWatch::offer(const std::vector<NewerVersion>& found) {
  auto before = std::exchange(offered_, {});
  for (const NewerVersion& newer : found) {
    const auto versions = offered_[newer.reference] = {newer.from, newer.manifest.version};
    const auto known = before.extract(newer.reference);
    if (known && known.mapped() == versions) continue;  // It is up, or has been turned down.
    const auto update = [&scene = workspace_.scene, newer] {
      scene.edit("Update Reference", [&](const Document& document) {
        return withNewerVersion(document, scene.registry(), newer);
      });
    };
    banners_.announce(bannerOf(newer.reference), toQt(describe(newer)),
                      {{"Update", update}, {"Keep"}});
  }
  for (const auto& entry : before) banners_.dismiss(bannerOf(entry.first));
}

}  // namespace spindrift

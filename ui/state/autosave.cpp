#include "ui/state/autosave.h"

#include <fmt/core.h>

#include <QDateTime>
#include <QUuid>
#include <fstream>

#include "engine/core/atomic_file.h"
#include "engine/core/read_file.h"
#include "ui/look/strings.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

/// A scene is a few kilobytes and is written on a worker, so copies can be frequent.
constexpr int kDelayMilliseconds = 2000;
constexpr int kCopiesKept = 5;

fs::path copyPath(const fs::path& folder, int number) {
  return folder / fmt::format("{:08}.spin", number);
}

/// Sorts by the time at which the editor started.
std::string uniqueName() {
  return (QDateTime::currentDateTimeUtc().toString("yyyyMMdd-hhmmss-zzz-") +
          QUuid::createUuid().toString(QUuid::Id128).left(8))
      .toStdString();
}

std::vector<fs::path> newestFirst(const fs::path& folder) {
  std::error_code ignored;
  std::vector<fs::path> paths(fs::directory_iterator(folder, ignored), {});
  std::ranges::sort(paths, std::greater());
  return paths;
}

std::vector<fs::path> copiesIn(const fs::path& folder) {
  std::vector<fs::path> paths = newestFirst(folder);
  std::erase_if(paths, [](const fs::path& path) {
    return path.extension() != ".spin" || path.filename().native().starts_with('.');
  });
  return paths;
}

}  // namespace

LoadedScene Leftover::load(const Registry& registry) const {
  for (const fs::path& copy : copies) {
    try {
      LoadedScene loaded = parseScene(readText(copy), registry, copy.native());
      loaded.document.folder = sceneFolder;
      return loaded;
    } catch (const Error&) {
      if (copy == copies.back()) throw;
    }
  }
  throw fileError(folder, "holds no unsaved work");
}

void Leftover::discard() const {
  std::error_code ignored;
  fs::remove_all(folder, ignored);
}

std::vector<Leftover> findLeftovers(const fs::path& userFolder) {
  std::vector<Leftover> leftovers;
  for (const fs::path& folder : newestFirst(userFolder / "autosave")) {
    QLockFile lock(toQt((folder / "lock").native()));
    lock.setStaleLockTime(0);  // Stale only once its process has gone, however old it is.
    if (!lock.tryLock()) continue;
    std::ifstream origin(folder / "origin");
    std::string scene, sceneFolder;
    std::getline(origin, scene, '\0');
    std::getline(origin, sceneFolder, '\0');
    leftovers.push_back(
        {folder, scene, sceneFolder, copiesIn(folder), std::ifstream(folder / "opening").good()});
  }
  return leftovers;
}

Autosave::Autosave(Workspace& workspace)
    : workspace_(workspace),
      folder_(workspace.userFolder / "autosave" / uniqueName()),
      lock_(toQt((folder_ / "lock").native())) {
  // If the folder cannot be made, the first copy says so.
  std::error_code ignored;
  fs::create_directories(folder_, ignored);
  lock_.tryLock();

  timer_.setSingleShot(true);
  connect(&timer_, &QTimer::timeout, this, [this] { saveCopy(); });
  connect(&workspace.scene, &OpenScene::replaced, this, &Autosave::markOpening);
  connect(&workspace.scene, &OpenScene::saved, this, &Autosave::startAfresh);
  connect(&workspace.scene, &OpenScene::changed, this, [this] {
    if (!timer_.isActive()) timer_.start(kDelayMilliseconds);
  });
}

Autosave::~Autosave() {
  worker_.cancel();
  worker_.waitUntilIdle();
  lock_.unlock();
  Leftover{folder_}.discard();
}

void Autosave::markOpening() {
  // Not on the worker: these must be there before anything is evaluated. They are not synced.
  startAfresh();
  std::ofstream(folder_ / "opening").put('\n');
  opening_ = true;
}

void Autosave::markOpened() {
  std::error_code ignored;
  if (std::exchange(opening_, false)) fs::remove(folder_ / "opening", ignored);
}

void Autosave::startAfresh() {
  const OpenScene& scene = workspace_.scene;
  std::ofstream(folder_ / "origin")
      << scene.path().native() << '\0' << scene.document().folder.native() << '\0';
  saveCopy();
}

void Autosave::saveCopy(const std::function<void()>& done) {
  OpenScene& scene = workspace_.scene;
  worker_.submit([this, &scene, done, document = scene.document(), modified = scene.modified(),
                  path = copyPath(folder_, ++copies_)](const std::stop_token&) {
    try {
      if (modified) writeFileAtomically(path, formatScene(document, scene.registry()));
    } catch (const Error& error) {
      const QString why = "Autosave failed: " + toQt(error.what());
      return post(this, [&scene, why] { Q_EMIT scene.refused(why); });
    }
    const std::vector<fs::path> copies = copiesIn(folder_);
    std::error_code ignored;
    for (size_t i = modified ? kCopiesKept : 0; i < copies.size(); ++i) {
      fs::remove(copies[i], ignored);
    }
    if (done) post(this, done);
  });
}

}  // namespace spindrift

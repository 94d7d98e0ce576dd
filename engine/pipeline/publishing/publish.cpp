#include "engine/pipeline/publishing/publish.h"

#include <fcntl.h>
#include <fmt/chrono.h>
#include <pwd.h>
#include <unistd.h>

#include <array>

#include "engine/core/atomic_file.h"
#include "engine/core/staged_folder.h"
#include "engine/graph/reference.h"
#include "engine/graph/scene_file.h"
#include "engine/pipeline/crop_staging.h"
#include "engine/pipeline/publishing/freezing.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

constexpr auto kReadOnly = fs::perms::owner_read | fs::perms::group_read | fs::perms::others_read;

std::string userName() {
  passwd entry{}, *found = nullptr;
  std::array<char, 4096> buffer{};
  getpwuid_r(getuid(), &entry, buffer.data(), buffer.size(), &found);
  if (found) return found->pw_name;
  const char* name = std::getenv("USER");
  return name ? name : std::to_string(getuid());
}

void addBandThresholds(Manifest& manifest, const Request& request, const Registry& registry) {
  for (const auto& [name, node] : request.document.nodes) {
    const NodeType& type = registry.at(node->type);
    if (node->bypassed || !type.findParam("band_threshold")) continue;
    const Param setting = type.setting(*node, "band_threshold");
    manifest.bandThresholds[name] = std::get<double>(setting.at(request.frame));
  }
  for (const std::string& mesh : shownMeshes(request.document, registry)) {
    manifest.bandThreshold =
        std::max(manifest.bandThreshold, bandThreshold(request, registry, mesh));
  }
}

/// Lists the files, makes them read-only, and waits until they are on the disk.
void seal(Manifest& manifest, const fs::path& folder, const Progress& progress) {
  for (const auto& entry : fs::recursive_directory_iterator(folder)) {
    const fs::path name = entry.path().lexically_relative(folder);
    if (!entry.is_regular_file() || name.native().starts_with('.')) continue;
    progress.check();
    manifest.files[name] = {hashFile(entry.path()).hex(), entry.file_size()};
    std::error_code ignored;  // A file that is linked from another user's version is so already.
    fs::permissions(entry.path(), kReadOnly, ignored);
    fsync(Descriptor(entry.path(), O_RDONLY).number());
  }
}

void requireOutsideVersions(const fs::path& to) {
  for (fs::path folder = to; folder.has_relative_path(); folder = folder.parent_path()) {
    std::error_code ignored;
    if (fs::exists(folder / kManifestFile, ignored) &&
        fs::exists(folder / kPublishedScene, ignored))
      throw fileError(folder, "is a published version, which never changes: publish beside it");
  }
}

}  // namespace

Published publishScene(Evaluator& evaluator, const Request& request,
                       const PublishOptions& options) {
  const Registry& registry = evaluator.registry();
  const Document& document = request.document;
  // What the editor can open with a problem, a reference could not.
  const LoadedScene reread =
      parseScene(formatScene(withoutReferences(document), registry), registry, "", document.folder);
  if (!reread.problems.empty()) throw Error(reread.problems.front());
  for (const std::string& node : shownNodes(document)) {
    if (document.at(node).bypassed) continue;
    for (const double frame : document.frames)
      evaluator.key({document, frame, request.observer}, node);
  }

  Published published{fs::absolute(options.to).lexically_normal()};
  if (!published.publish.has_filename()) published.publish = published.publish.parent_path();
  requireOutsideVersions(published.publish);
  const auto latest = [&] {
    const std::vector<int> versions = publishedVersions(published.publish);
    return versions.empty() ? 0 : versions.back();
  };
  const Progress progress({request.observer.stop});
  StagedFolder staged(published.publish);
  const FreezeOptions freezing{.earlier = Published{published.publish, latest()}.folder()};
  const Document frozen = freezeScene(document, registry, staged.path(), freezing, progress);
  writeFileAtomically(staged.path() / kPublishedScene, formatScene(frozen, registry));

  Manifest manifest{.author = options.author.empty() ? userName() : options.author,
                    .note = options.note,
                    .date = fmt::format("{:%FT%TZ}", fmt::gmtime(std::time(nullptr))),
                    .source = document.file.filename()};
  addBandThresholds(manifest, {document, document.frames[0]}, registry);
  seal(manifest, staged.path(), progress);
  const fs::path file = staged.path() / kManifestFile;
  do {
    progress.check();
    manifest.version = published.version = std::max(published.version, latest()) + 1;
    fs::remove(file);
    writeFileAtomically(file, formatManifest(manifest));
    fs::permissions(file, kReadOnly);
  } while (!staged.renameTo(published.folder()));
  return published;
}

}  // namespace spindrift

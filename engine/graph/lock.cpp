#include "engine/graph/lock.h"

#include <fmt/core.h>

#include "engine/graph/cache_entry.h"
#include "engine/graph/edits.h"
#include "engine/graph/playback.h"
#include "engine/graph/reference.h"
#include "engine/graph/scene_file.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kNote = "Locked as ";

fs::path statePath(const fs::path& folder, size_t index) {
  return folder / fmt::format("state.{:05}.spinlock", index);
}

/// A state that another version of the node wrote reads as damaged, and is not misread.
Key stateKey(const NodeType& type, size_t index) {
  return Hasher().add(type.name).add(type.version).add(index).key();
}

/// Without what a path or a frame pattern would take for its own.
std::string plainName(std::string name) {
  const auto isSpecial = [](unsigned char c) { return c < 0x80 && std::isalnum(c) == 0; };
  std::ranges::replace_if(name, isSpecial, '_');
  return name.size() < 100 ? name : "simulation";
}

}  // namespace

fs::path lockFolderOf(const fs::path& scene) {
  std::string name = scene.stem().string();
  std::ranges::replace_if(
      name, [](char c) { return c == '#' || c == '$' || c == '%' || c == '~'; }, '_');
  return sceneFolder(scene) / (name + ".locks");
}

fs::path writeLock(Evaluator& evaluator, const Request& request, const std::string& node,
                   const fs::path& parent) try {
  const Node& settings = request.document.at(node);
  const NodeType& type = evaluator.registry().at(settings.type);
  if (!type.fold) throw Error(type.name + " is no simulation, so it cannot be locked");
  if (settings.bypassed) throw Error("it is bypassed, so it cannot be locked");
  if (isLocked(settings)) throw Error("it is locked already");

  // A reference could follow its publish to another version.
  Document scene = withoutReferences(withoutPlayback(request.document, node));
  const FoldFrames states(scene, type, settings);
  const size_t last = states.stateAt(scene.frames[1]);
  const std::string name = evaluator.key({scene, scene.frames[1], request.observer}, node).hex();
  scene.display = node;
  scene = changeNode(std::move(scene), node,
                     [&](Node& locked) { locked.note = std::string(kNote) + name; });

  const fs::path folder = parent / (plainName(node) + '-' + name.substr(0, 8));
  std::error_code ignored;
  const bool isNew = !fs::exists(folder, ignored);
  try {
    request.observer.watch(node, [&](const Progress& progress) {
      Observer quiet = request.observer;
      quiet.onProgress = nullptr;
      for (size_t i = 0; i <= last; ++i) {
        const Value state = evaluator.state({scene, states.frameOf(i), quiet}, node);
        writeEntry(statePath(folder, i), stateKey(type, i), {node, type.name, states.frameOf(i)},
                   type.fold->codec.encode(state));
        progress.report(static_cast<double>(i) / static_cast<double>(last + 1));
      }
    });
    saveScene(scene, evaluator.registry(), folder / "lock.spin");
  } catch (...) {
    if (isNew) fs::remove_all(folder, ignored);
    fs::remove(parent, ignored);  // Only if it is empty.
    throw;
  }
  return folder / "lock.spin";
} catch (const Error& error) {
  throw error.atNode(node);
}

Document withLock(Document document, const Registry& registry, std::string_view node,
                  const fs::path& file) {
  const std::string path = file.empty() ? "" : file.lexically_proximate(document.folder).string();
  return setParam(std::move(document), registry, node, kLockParam, {path});
}

Lock::Lock(const fs::path& file, const Key& key, const NodeType& type, const Registry& registry)
    : scene(loadScene(file, registry).document) {
  const Node* node = scene.find(scene.display);
  if (!node || !node->note.starts_with(kNote) || isLocked(*node))
    throw fileError(file, "is not a lock");
  if (node->type != type.name) {
    throw fileError(file, fmt::format("is a lock of a {}, not of a {}", node->type, type.name));
  }
  std::vector<Key> keys(FoldFrames(scene, type, *node).stateAt(scene.frames[1]) + 1);
  for (size_t i = 0; i < keys.size(); ++i) keys[i] = Hasher().add(key).add(i).key();
  chain = std::make_shared<const std::vector<Key>>(std::move(keys));
}

Value Lock::state(size_t index, const NodeType& type) const {
  const fs::path path = statePath(scene.folder, index);
  const EntryReader file(path);
  if (!file.isOpen()) throw fileError(path, "this frame of the lock is missing");
  const std::optional<std::string> bytes = file.bytes(stateKey(type, index));
  if (!bytes) {
    throw fileError(path,
                    "this frame of the lock is damaged, or is of another version of " + type.name);
  }
  return type.fold->codec.decode(*bytes);
}

}  // namespace spindrift

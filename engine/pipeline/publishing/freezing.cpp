#include "engine/pipeline/publishing/freezing.h"

#include <algorithm>
#include <set>

#include "engine/core/frames.h"
#include "engine/core/hash.h"
#include "engine/core/read_file.h"
#include "engine/core/text.h"
#include "engine/graph/input_files.h"
#include "engine/graph/playback.h"
#include "engine/graph/reference.h"
#include "engine/graph/scene_file.h"
#include "engine/graph/scripted.h"
#include "engine/graph/wiring.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

/// A lock's scene may read other locks, but only a damaged one can lead back to itself.
constexpr int kDeepestLocks = 16;

bool isFile(const fs::path& path) {
  std::error_code ignored;
  return fs::is_regular_file(path, ignored);
}

/// Every number that a name could hold, such as 12, -12 and 12.5 of "sea.-0012.5.vdb".
std::vector<double> numbersIn(std::string_view name) {
  std::vector<double> numbers;
  for (size_t from = 0; from < name.size(); ++from) {
    const size_t end = std::min(name.find_first_not_of("0123456789.", from + 1), name.size());
    for (size_t to = from + 1; to <= end; ++to) {
      const std::optional<double> number = parseNumber(name.substr(from, to - from));
      if (number && std::abs(*number) <= kFrameLimit) numbers.push_back(*number);
    }
  }
  return numbers;
}

/// All of a sequence that there is, since simulations and velocities read beyond the scene's range.
std::set<fs::path> sequenceFiles(const std::string& pattern, const fs::path& folder) {
  const auto at = [&](double frame) { return expandPath(withFrame(pattern, frame), folder); };
  const std::string one = at(1), other = at(2);
  const fs::path listed =
      fs::path(std::string(one.begin(), std::ranges::mismatch(one, other).in1)).parent_path();
  std::set<double> frames;
  std::error_code ignored;
  for (const auto& entry : fs::directory_iterator(listed.empty() ? "." : listed, ignored)) {
    for (const double number : numbersIn(entry.path().filename().native())) frames.insert(number);
  }
  std::set<fs::path> files;
  for (const double frame : frames) {
    if (isFile(at(frame))) files.insert(at(frame));
  }
  return files;
}

fs::path plain(const fs::path& path) { return fs::absolute(path).lexically_normal(); }

/// The deepest folder that holds both.
fs::path commonFolder(fs::path folder, const fs::path& file) {
  while (*file.lexically_relative(folder).begin() == "..") folder = folder.parent_path();
  return folder;
}

/// A lock holds the whole of its scene, but shows one simulation.
Document neededPart(Document scene, const Registry& registry) {
  std::set<std::string> needed;
  for (std::vector open{scene.display}; !open.empty();) {
    const std::string name = std::move(open.back());
    open.pop_back();
    const Node* node = scene.find(name);
    if (!node || !needed.insert(name).second) continue;
    for (const InputSpec& input : registry.at(node->type).inputs) {
      const auto own = node->inputs.find(input.name);
      for (const Link& wire :
           own != node->inputs.end() ? own->second : liveWires(scene, registry, *node, input.name))
        open.push_back(wire.node);
    }
  }
  std::erase_if(scene.nodes, [&](const auto& entry) { return !needed.contains(entry.first); });
  scene.subnets.clear();
  scene.notes.clear();
  return scene;
}

class Freezer {
 public:
  Freezer(const Registry& registry, fs::path folder, const FreezeOptions& options,
          const Progress& progress, int depth)
      : registry_(registry),
        folder_(std::move(folder)),
        options_(options),
        progress_(progress),
        depth_(depth) {}

  Document freeze(Document document) const {
    document = withoutReferences(std::move(document));
    Document frozen = document;
    for (const auto& [name, shared] : document.nodes) {
      if (!registry_.find(shared->type)) continue;
      Node node = *shared;
      for (const ParamSpec& spec : typeOf(document, registry_, node).params) {
        const auto param = node.params.find(spec.name);
        if (spec.type != ParamType::File || spec.role != FileRole::Read ||
            param == node.params.end()) {
          continue;
        }
        std::string& path = std::get<std::string>(param->second.value);
        if (path.empty() || builtInFile(spec, path)) continue;
        try {
          path = copy(spec, path, document, node.bypassed || options_.mayBeMissing);
        } catch (const Error& error) {
          throw error.atParam(spec.name).atNode(name);
        }
      }
      frozen.nodes[name] = std::make_shared<Node>(std::move(node));
    }
    frozen.folder = folder_;
    return frozen;
  }

 private:
  static std::set<fs::path> filesOf(const ParamSpec& spec, const std::string& pattern,
                                    const Document& document) {
    std::set<fs::path> files;
    const fs::path first = inputPath(pattern, document.folder, document.frames[0]);
    if (hasFrameNumber(pattern) && !isFile(document.folder / pattern)) {
      files = sequenceFiles(pattern, document.folder);
    } else if (isFile(first)) {
      files = {first};
    }
    if (files.empty()) return files;
    for (const fs::path& file : spec.companions ? files : std::set<fs::path>()) {
      std::ranges::copy_if(spec.companions(file), std::inserter(files, files.end()), isFile);
    }
    if (spec.name != kLockParam) return files;
    for (const auto& entry : fs::directory_iterator(first.parent_path())) {
      if (entry.path().extension() == ".spinlock") files.insert(entry.path());
    }
    return files;
  }

  /// Returns what the parameter becomes.
  std::string copy(const ParamSpec& spec, const std::string& pattern, const Document& document,
                   bool mayBeMissing) const {
    const std::set<fs::path> files = filesOf(spec, pattern, document);
    if (files.empty() && !mayBeMissing) {
      const fs::path first = inputPath(pattern, document.folder, document.frames[0]);
      requireReadable(first);
      throw fileError(first, "is not an ordinary file");
    }
    const fs::path whole =
        plain(isFile(document.folder / pattern) ? document.folder / pattern
                                                : expandPath(pattern, document.folder));
    uint64_t bytes = 0;
    fs::path root = whole.parent_path();
    for (const fs::path& file : files) {
      bytes += fs::file_size(file);
      root = commonFolder(root, plain(file));
    }
    if (files.empty() || bytes > options_.largestCopy) return whole;

    std::map<fs::path, Key> contents;
    Hasher hasher;
    for (const fs::path& file : files) {
      progress_.check();
      hasher.add(plain(file).lexically_relative(root).native())
          .add(contents[file] = hashFile(file));
    }
    const fs::path home = fs::path("files") / hasher.key().hex().substr(0, 16);
    const fs::path named = home / whole.lexically_relative(root);
    if (fs::exists(folder_ / home)) return named;  // Another parameter reads the same.
    for (const auto& [file, hash] : contents) {
      progress_.check();
      if (spec.name == kLockParam && plain(file) == whole) continue;
      copyFile(file, hash, home / plain(file).lexically_relative(root));
    }
    if (spec.name == kLockParam) freezeLock(whole, folder_ / named);
    return named;
  }

  void copyFile(const fs::path& file, const Key& hash, const fs::path& name) const {
    const fs::path target = folder_ / name, twin = options_.earlier / name;
    std::error_code failure;
    fs::create_directories(target.parent_path(), failure);
    if (!options_.earlier.empty() && isFile(twin) && hashFile(twin) == hash) {
      fs::create_hard_link(twin, target, failure);
      if (!failure) return;
    }
    fs::copy_file(file, target, failure);
    if (failure) throw fileError(file, "cannot be copied: " + failure.message());
    if (hashFile(target) != hash) throw fileError(file, "changed while it was being copied");
  }

  /// Its scene reads files of its own. Those that are gone were needed only for simulating.
  void freezeLock(const fs::path& file, const fs::path& target) const {
    if (depth_ >= kDeepestLocks) throw fileError(file, "is a lock that leads back to itself");
    const FreezeOptions options{.largestCopy = options_.largestCopy, .mayBeMissing = true};
    const Freezer inner(registry_, sceneFolder(target), options, progress_, depth_ + 1);
    saveScene(inner.freeze(neededPart(loadScene(file, registry_).document, registry_)), registry_,
              target);
  }

  const Registry& registry_;
  fs::path folder_;
  const FreezeOptions& options_;
  const Progress& progress_;
  int depth_;
};

}  // namespace

Document freezeScene(Document document, const Registry& registry, const fs::path& folder,
                     const FreezeOptions& options, const Progress& progress) {
  return Freezer(registry, folder, options, progress, 0).freeze(std::move(document));
}

}  // namespace spindrift

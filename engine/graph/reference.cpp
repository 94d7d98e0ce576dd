#include "engine/graph/reference.h"

#include <fmt/core.h>

#include <algorithm>

#include "engine/core/frames.h"
#include "engine/core/hash.h"
#include "engine/graph/edits.h"
#include "engine/graph/last_nodes.h"
#include "engine/graph/scene_changes.h"
#include "engine/graph/scene_file.h"
#include "engine/graph/scripted.h"
#include "engine/graph/subnets.h"
#include "engine/graph/wiring.h"

namespace spindrift {
namespace {

namespace fs = std::filesystem;

std::string textOf(const Registry& registry, const Node& node, std::string_view param) {
  return std::get<std::string>(registry.at(kReferenceType).setting(node, param).value);
}

fs::path pathOf(const Document& document, const Registry& registry, const Node& node) {
  std::error_code ignored;
  const fs::path path = expandPath(textOf(registry, node, "path"), document.folder);
  return fs::weakly_canonical(fs::absolute(path), ignored);
}

/// The same wherever the scene is saved.
std::string requestOf(const Document& document, const Registry& registry, const Node& node) {
  std::string path = textOf(registry, node, "path");
  try {
    path = pathOf(document, registry, node);
  } catch (const Error&) {  // NOLINT(bugprone-empty-catch): opening it reports an unset variable.
  }
  return fmt::format("{}\n{}\n{}", path, textOf(registry, node, "version"),
                     textOf(registry, node, "take"));
}

std::vector<std::string> nodesGiving(const Document& scene, const Registry& registry,
                                     std::string_view kind, bool converted) {
  std::vector<std::string> nodes;
  for (const auto& [name, node] : scene.nodes) {
    const std::optional<Link> source = pastBypasses(scene, registry, {name});
    if (!source) continue;
    if (converted ? gives(scene, registry, *source, kind)
                  : kindOf(scene, registry, *source) == kind)
      nodes.push_back(name);
  }
  return nodes;
}

/// The last nodes of a kind. Where some are on show, spares are left out.
std::vector<std::string> lastGiving(const Document& scene, const Registry& registry,
                                    std::string_view kind) {
  std::vector<std::string> nodes = nodesGiving(scene, registry, kind, false);
  if (nodes.empty()) nodes = nodesGiving(scene, registry, kind, true);
  const auto isSpare = [&](const auto& name) { return !dependsOn(scene, scene.display, name); };
  if (!std::ranges::all_of(nodes, isSpare)) std::erase_if(nodes, isSpare);
  return lastOf(scene, nodes);
}

/// They then mean the same wherever the scene that takes them is saved or pasted.
Document withWholePaths(Document scene, const Registry& registry) {
  for (auto& [name, shared] : scene.nodes) {
    const auto node = std::make_shared<Node>(*shared);
    for (const ParamSpec& spec : registry.at(node->type).params) {
      if (spec.type != ParamType::File || !node->params.contains(spec.name)) continue;
      auto& path = std::get<std::string>(node->params[spec.name].value);
      if (!path.empty() && !builtInFile(spec, path)) path = scene.folder / path;
    }
    shared = node;
  }
  return scene;
}

/// The nodes of a kind with all that they need, or everything. A publish's output nodes are its
/// own.
Document taken(Document scene, const Registry& registry, const std::string& kind) {
  const bool all = kind == "all";
  const auto ends = all ? terminalNodes(scene) : lastGiving(scene, registry, kind);
  if (ends.empty() && !all) throw Error("the publish has no " + kind).atParam("take");
  const Document whole = scene;
  for (const auto& [name, node] : whole.nodes) {
    const auto needs = [&, &wanted = name](const std::string& end) {
      return dependsOn(whole, end, wanted);
    };
    if (isOutput(*node) || !(all || std::ranges::any_of(ends, needs))) {
      scene = removeNode(std::move(scene), registry, name);
    }
  }
  scene = withWholePaths(std::move(scene), registry);
  if (!all || scene.display.empty()) scene.display = ends.size() == 1 ? ends.front() : "";
  scene.notes.clear();
  std::erase_if(scene.subnets, [&](const auto& subnet) {
    return std::ranges::none_of(
        scene.nodes, [&](const auto& node) { return isWithin(node.first, subnet.first); });
  });
  const std::string own(kReferenceType), spare = freeName(scene, own);
  if (scene.find(own)) return renameNode(scene, own, spare);
  return scene.subnets.contains(own) ? renameSubnet(scene, own, spare) : scene;
}

std::set<std::string> likelyResults(const Document& scene, const Registry& registry) {
  std::set<std::string_view> kinds;
  for (const auto& entry : scene.nodes) kinds.insert(kindOf(scene, registry, {entry.first}));
  std::set<std::string> results;
  for (const std::string_view kind : kinds) {
    for (const std::string& name : lastGiving(scene, registry, kind)) results.insert(name);
  }
  return results;
}

/// The path of the subnetwork that a reference node is, or is to become.
std::string subnetOf(const Document& document, const std::string& node) {
  const std::string level(levelOf(node));
  return isReference(document, level) && referenceNodeOf(level) == node ? level : node;
}

}  // namespace

std::string referenceNodeOf(std::string_view path) { return pathIn(path, kReferenceType); }

bool isReference(const Document& document, std::string_view path) {
  const auto subnet = document.subnets.find(path);
  const Node* node = document.find(referenceNodeOf(path));
  return subnet != document.subnets.end() && subnet->second.reference && node &&
         node->type == kReferenceType;
}

Document loadPublished(const Published& published, const Registry& registry) {
  const fs::path file = published.folder() / kPublishedScene;
  // This also keeps references out of it: publishing has made their nodes its own.
  if (hashFile(file).hex() != published.manifest().files[std::string(kPublishedScene)].hash) {
    throw fileError(file, "has changed since it was published");
  }
  LoadedScene scene = loadScene(file, registry, References::Refused);
  if (!scene.problems.empty()) throw Error(scene.problems.front().what());
  return std::move(scene.document);
}

Reference openReference(const Document& document, const Registry& registry, const std::string& path,
                        const Node& node, std::vector<Error>& problems) {
  Reference reference{requestOf(document, registry, node)};
  const char* blamed = "version";
  try {
    const int version = parseVersion(textOf(registry, node, "version"));
    blamed = "path";
    const Published from = findPublished(pathOf(document, registry, node), version);
    reference.scene =
        taken(loadPublished(from, registry), registry, textOf(registry, node, "take"));
    reference.results = likelyResults(reference.scene, registry);
    const Manifest manifest = from.manifest();
    reference.credit = fmt::format("Version {}, by {} on {:.10}{}{}", from.version, manifest.author,
                                   manifest.date, manifest.note.empty() ? "" : ": ", manifest.note);
    reference.from = from;
  } catch (const Error& error) {
    problems.push_back(error.atParam(blamed).atNode(path));
  }
  return reference;
}

Document expansionOf(const std::shared_ptr<const Reference>& reference, const Registry& registry,
                     const std::string& path, const Node& node, const fs::path& folder) {
  const std::string own = referenceNodeOf(path);
  Subnet subnet{.position = node.position, .reference = reference};
  if (!reference->scene.display.empty()) subnet.output = pathIn(path, reference->scene.display);
  for (const ParamSpec& spec : registry.at(kReferenceType).params) {
    subnet.promoted.push_back({spec.name, own, spec.name});
  }
  Document expansion{.subnets = {{path, subnet}}, .folder = folder};
  expansion = insert(std::move(expansion), registry, reference->scene, path).document;
  const auto inner = std::make_shared<Node>(node);
  inner->placed = false;
  expansion.nodes[own] = inner;
  return expansion;
}

std::vector<std::string> resultsOf(const Reference& reference, const Registry& registry,
                                   std::string_view kind) {
  const Document& scene = reference.scene;
  const auto shown =
      scene.display.empty() ? std::nullopt : pastBypasses(scene, registry, {scene.display});
  if (shown && gives(scene, registry, *shown, kind)) return {scene.display};
  return lastGiving(scene, registry, kind);
}

Document withReferencesRefreshed(const Document& document, const Registry& registry) {
  Document fresh =
      parseScene(formatScene(document, registry), registry, "", document.folder).document;
  fresh.format = document.format;
  fresh.file = document.file;
  return fresh;
}

Document withReferencesFollowed(Document document, const Registry& registry) {
  bool changed = false;
  for (const auto& [name, node] : document.nodes) {
    if (node->type != kReferenceType) continue;
    const std::string path = subnetOf(document, name);
    const bool current = path == name ? textOf(registry, *node, "path").empty()
                                      : requestOf(document, registry, *node) ==
                                            document.subnets.at(path).reference->request;
    if (current) continue;
    std::vector<Error> problems;
    openReference(document, registry, path, *node, problems);
    if (!problems.empty()) throw Error(problems.front());
    changed = true;
  }
  return changed ? withReferencesRefreshed(document, registry) : document;
}

Document withoutReferences(Document document) {
  std::erase_if(document.nodes,
                [](const auto& entry) { return entry.second->type == kReferenceType; });
  for (auto& [path, subnet] : document.subnets) {
    subnet.reference.reset();
    std::erase_if(subnet.promoted,
                  [&](const Promotion& each) { return !document.find(each.node); });
  }
  return document;
}

std::vector<std::string> overridesOf(const Document& document, const Registry& registry,
                                     const std::string& path) {
  const std::string own = referenceNodeOf(path);
  const Document before = expansionOf(document.subnets.at(path).reference, registry, path,
                                      document.at(own), document.folder);
  Document now{.nodes = document.nodes, .folder = document.folder};
  std::erase_if(now.nodes, [&](const auto& entry) {
    return !isWithin(entry.first, path) || !registry.find(entry.second->type);
  });
  return sceneChanges(before, now, registry);
}

std::optional<Param> publishedSetting(const Document& document, const Registry& registry,
                                      const std::string& node, std::string_view param) {
  const std::string path(referenceHolding(document, node));
  if (path.empty()) return {};
  const Document published = expansionOf(document.subnets.at(path).reference, registry, path,
                                         {std::string(kReferenceType)}, document.folder);
  const Node* was = published.find(node);
  if (!was || was->type != document.at(node).type || was->type == kReferenceType) return {};
  const NodeType& type = typeOf(published, registry, *was);
  return type.findParam(param) ? std::optional(type.setting(*was, param)) : std::nullopt;
}

std::vector<NewerVersion> newerVersions(const Document& document, const Registry& registry) {
  std::vector<NewerVersion> found;
  for (const auto& [path, subnet] : document.subnets) {
    if (!isReference(document, path) || !subnet.reference->from) continue;
    const Node& node = document.at(referenceNodeOf(path));
    try {
      const Published now = *subnet.reference->from, latest = findPublished(now.publish, 0);
      if (latest.version <= now.version) continue;
      const Published asked = findPublished(pathOf(document, registry, node),
                                            parseVersion(textOf(registry, node, "version")));
      const Document scene =
          taken(loadPublished(latest, registry), registry, textOf(registry, node, "take"));
      found.push_back({path, now.version, asked.version != latest.version, latest.manifest(),
                       sceneChanges(subnet.reference->scene, scene, registry)});
    } catch (const Error&) {
      continue;
    }
  }
  return found;
}

Document withNewerVersion(Document document, const Registry& registry, const NewerVersion& newer) {
  if (newer.pinned) {
    document = setParam(std::move(document), registry, referenceNodeOf(newer.reference), "version",
                        {std::to_string(newer.manifest.version)});
  }
  return withReferencesRefreshed(document, registry);
}

}  // namespace spindrift

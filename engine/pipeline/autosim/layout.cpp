#include "engine/pipeline/autosim/layout.h"

#include "engine/graph/last_nodes.h"
#include "engine/graph/wiring.h"
#include "engine/nodes/kinds.h"
#include "engine/nodes/provenance.h"
#include "engine/pipeline/staging.h"

namespace spindrift {
namespace {

constexpr int kPoses = 13;

/// No ship is longer, in metres.
constexpr double kLongestBoat = 500;

std::vector<std::string> nodesWhere(const Document& document, const auto& holds) {
  std::vector<std::string> names;
  for (const auto& [name, node] : document.nodes) {
    if (!node->bypassed && holds(name, *node)) names.push_back(name);
  }
  return names;
}

/// The meshes that are not merely a stage in the making of another.
std::vector<std::string> finishedMeshes(const Document& document, const Registry& registry) {
  const auto meshes = nodesWhere(document, [&](const std::string& name, const Node&) {
    return mayBeBoat(document, registry, name);
  });
  std::vector<std::string> finished = meshes;
  for (const std::string& name : meshes) {
    const Node& node = document.at(name);
    for (const InputSpec& input : registry.at(node.type).inputs) {
      if (input.kind != kKindOf<Mesh>) continue;
      for (const Link& wire : liveWires(document, registry, node, input.name))
        std::erase(finished, wire.node);
    }
  }
  // A shape that is wired as a surface is water.
  for (const auto& [name, node] : document.nodes) {
    for (const InputSpec& input : registry.at(node->type).inputs) {
      if (input.kind != kKindOf<Surface>) continue;
      for (const Link& wire : liveWires(document, registry, *node, input.name))
        std::erase(finished, wire.node);
    }
  }
  return finished;
}

void keepShown(const Document& document, std::vector<std::string>& nodes) {
  const std::vector<std::string> shown = shownNodes(document);
  std::erase_if(nodes, [&](const std::string& name) {
    return std::ranges::none_of(
        shown, [&](const std::string& each) { return dependsOn(document, each, name); });
  });
}

bool anyShown(const Document& document, std::vector<std::string> nodes) {
  keepShown(document, nodes);
  return !nodes.empty();
}

std::string seaOf(const Document& document, const Registry& registry) {
  const auto makesWaves = nodesWhere(
      document, [](const std::string&, const Node& node) { return node.type == "ocean.wake"; });
  std::vector<std::string> oceans =
      nodesWhere(document, [&](const std::string& name, const Node& node) {
        return kindOf(document, registry, {name}) == kKindOf<Ocean> && node.type != "water.maps" &&
               std::ranges::none_of(makesWaves, [&](const std::string& wake) {
                 return dependsOn(document, name, wake);
               });
      });
  if (anyShown(document, oceans)) keepShown(document, oceans);
  oceans = lastOf(document, oceans);
  if (oceans.empty()) throw Error("the scene has no ocean");
  if (oceans.size() > 1) {
    throw Error("the scene has two separate oceans, '" + oceans[0] + "' and '" + oceans[1] +
                "'; join them with an ocean.add, or display one");
  }
  return oceans.front();
}

bool hasRegion(const Document& document, const Registry& registry, const std::string& boat) {
  return std::ranges::any_of(document.nodes, [&](const auto& entry) {
    if (entry.second->type != "liquid.region" || !entry.second->inputs.contains("colliders"))
      return false;
    return std::ranges::any_of(entry.second->inputs.at("colliders"), [&](const Link& wire) {
      return pastBypasses(document, registry, wire).value_or(wire).node == boat;
    });
  });
}

}  // namespace

bool mayBeBoat(const Document& document, const Registry& registry, const std::string& node) {
  const std::string& type = document.at(node).type;
  return registry.find(type) && !document.at(node).bypassed && !type.starts_with("liquid.") &&
         !type.starts_with("splash.") && type != "file.particles" &&
         gives(document, registry, {node}, kKindOf<Mesh>) && !mesherOf(document, registry, node);
}

bool isAfloat(const Document& document, const std::string& node) {
  return std::ranges::any_of(document.nodes, [&](const auto& entry) {
    return entry.second->type == "body.float" && !entry.second->bypassed &&
           dependsOn(document, node, entry.first);
  });
}

double lengthOf(const Mesh& mesh) {
  const Vec3d middle = mesh.bounds().center();
  double radius = 0;
  for (const Vec3d& p : mesh.positions)
    radius = std::max(radius, std::hypot(p.x - middle.x, p.z - middle.z));
  return 2 * radius;
}

std::vector<std::shared_ptr<const Mesh>> posesOf(Evaluator& evaluator, const Request& request,
                                                 const std::string& node) {
  const auto [first, last] = request.document.frames;
  std::vector<std::shared_ptr<const Mesh>> poses(kPoses);
  for (int i = 0; i < kPoses; ++i) {
    const double frame = first + std::round((last - first) * i / (kPoses - 1));
    poses[i] = evaluator.evaluate<Mesh>({request.document, frame, request.observer}, {node});
  }
  return poses;
}

Layout readLayout(Evaluator& evaluator, const Request& request,
                  std::span<const std::string> named) {
  const Document& document = request.document;
  const Registry& registry = evaluator.registry();
  Layout layout{.sea = seaOf(document, registry), .scenery = finishedMeshes(document, registry)};
  for (const std::string& name : named) {
    const std::string node = document.link(name).node;
    if (!mayBeBoat(document, registry, node))
      throw Error("it gives no mesh, so it is no boat").atNode(node);
    if (std::ranges::count(layout.boats, node) == 0) layout.boats.push_back(node);
  }

  std::vector<std::string> moored;
  for (const std::string& name : named.empty() ? layout.scenery : std::vector<std::string>()) {
    const std::string& type = document.at(name).type;
    if (type == "prop.island" || type == "shape.plane" || dependsOn(document, layout.sea, name))
      continue;
    if (isAfloat(document, name) || type == "prop.canoe") {
      layout.boats.push_back(name);
      continue;
    }
    const auto poses = posesOf(evaluator, request, name);
    const double length = lengthOf(*poses.front());
    const auto isInWater = [&](const std::shared_ptr<const Mesh>& pose) {
      return pose->bounds().min.y < 0.02 * length && pose->bounds().max.y > -0.5 * length;
    };
    const auto hasMoved = [&](const std::shared_ptr<const Mesh>& pose) {
      return pose->positions != poses.front()->positions;
    };
    if (poses.front()->triangles.empty() || length > kLongestBoat ||
        std::ranges::none_of(poses, isInWater))
      continue;
    if (std::ranges::any_of(poses, hasMoved)) {
      layout.boats.push_back(name);
    } else if (poses.front()->bounds().max.y > 0) {
      moored.push_back(name);
    }
  }
  if (layout.boats.empty()) layout.boats = moored;
  // What is left out of a shot that shows boats is a spare, such as the keyed twin of a floated
  // one.
  if (anyShown(document, layout.boats)) {
    keepShown(document, layout.scenery);
    if (named.empty()) keepShown(document, layout.boats);
  }
  if (layout.boats.empty())
    throw Error("no mesh lies in the water; place a boat at y = 0, or name the one that is meant");
  std::erase_if(layout.scenery, [&](const std::string& name) {
    return std::ranges::count(layout.boats, name) > 0;
  });
  std::erase_if(layout.boats,
                [&](const std::string& name) { return hasRegion(document, registry, name); });
  if (layout.boats.empty()) throw Error("every boat has a region already");
  return layout;
}

}  // namespace spindrift

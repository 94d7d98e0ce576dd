#include "engine/graph/subnets.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>
#include <utility>

#include "engine/core/text.h"
#include "engine/graph/edits.h"
#include "engine/graph/param_links.h"
#include "engine/graph/reference.h"
#include "engine/graph/scene_file.h"
#include "engine/graph/scripted.h"

namespace spindrift {
namespace {

Subnet& subnetAt(Document& document, std::string_view path) {
  const auto found = document.subnets.find(path);
  if (found == document.subnets.end())
    throw Error(fmt::format("there is no subnetwork '{}'", path));
  return found->second;
}

/// Moves nodes and subnetworks, with all that is within them, from path to path.
Document moved(Document document, const Renaming& moves) {
  const auto destination = [&](const std::string& path) {
    for (std::string_view outer = path; !outer.empty(); outer = levelOf(outer)) {
      const auto move = moves.find(outer);
      const bool holdsIt = outer == path || document.subnets.contains(outer);
      if (move != moves.end() && holdsIt) return move->second + path.substr(outer.size());
    }
    return path;
  };
  Renaming names;
  for (const auto& [name, node] : document.nodes) names[name] = destination(name);
  for (Note& note : document.notes) note.level = destination(note.level);
  decltype(document.subnets) subnets;
  for (const auto& [path, subnet] : document.subnets) subnets[destination(path)] = subnet;
  document.subnets = std::move(subnets);
  return renameNodes(std::move(document), names);
}

std::set<std::string> membersOf(const Document& document, std::string_view level) {
  std::set<std::string> members;
  for (const auto& entry : document.nodes) members.insert(standIn(document, entry.first, level));
  for (const auto& entry : document.subnets) members.insert(standIn(document, entry.first, level));
  members.erase("");
  return members;
}

/// Free paths in `level` for the members of `from`, none of which may be given twice.
Renaming freePaths(Document document, const std::set<std::string>& members, std::string_view from,
                   std::string_view level) {
  Renaming paths;
  for (const std::string& member : members) {
    const std::string name = member.substr(from.empty() ? 0 : from.size() + 1);
    document.subnets[paths[member] = freeName(document, pathIn(level, name))] = {};
  }
  return paths;
}

std::string outputOf(const Document& document, const std::string& path) {
  for (const auto& [name, node] : document.nodes) {
    for (const auto& [input, links] : node->inputs) {
      for (const Link& link : links) {
        if (!isWithin(name, path) && isWithin(link.node, path)) return link.node;
      }
    }
  }
  for (const std::string& name : terminalNodes(document)) {
    if (isWithin(name, path)) return name;
  }
  return "";
}

}  // namespace

std::string_view levelOf(std::string_view path) {
  const size_t slash = path.rfind('/');
  return slash == std::string_view::npos ? "" : path.substr(0, slash);
}

std::string_view shortName(std::string_view path) { return path.substr(path.rfind('/') + 1); }

std::string pathIn(std::string_view level, std::string_view name) {
  return level.empty() ? std::string(name) : fmt::format("{}/{}", level, name);
}

bool isWithin(std::string_view path, std::string_view level) {
  return level.empty() || (path.starts_with(level) && path.substr(level.size()).starts_with('/'));
}

std::string_view referenceHolding(const Document& document, std::string_view path) {
  for (path = levelOf(path); !path.empty(); path = levelOf(path)) {
    if (isReference(document, path)) return document.subnets.find(path)->first;
  }
  return "";
}

std::string standIn(const Document& document, std::string_view path, std::string_view level) {
  if (!isWithin(path, level)) return "";
  const std::string_view outermost = path.substr(0, path.find('/', level.size() + 1));
  return std::string(document.subnets.contains(outermost) ? outermost : path);
}

Document collapse(Document document, std::span<const std::string> members,
                  const std::string& path) {
  requireFreeName(document, path);
  const std::string_view level = levelOf(path);
  Subnet subnet;
  Renaming moves;
  for (const std::string& member : members) {
    const auto position = document.subnets.contains(member) ? subnetAt(document, member).position
                                                            : document.at(member).position;
    if (standIn(document, member, level) != member) {
      throw Error(fmt::format("'{}' is on another level than '{}'", member, path));
    }
    for (const int axis : {0, 1})
      subnet.position[axis] += position[axis] / static_cast<double>(members.size());
    moves[member] = pathIn(path, member.substr(level.empty() ? 0 : level.size() + 1));
  }
  document = moved(std::move(document), moves);
  subnet.output = outputOf(document, path);
  document.subnets[path] = subnet;
  return document;
}

Document dissolve(Document document, const std::string& path) {
  subnetAt(document, path);
  if (isReference(document, path)) {
    const std::string own = referenceNodeOf(path);
    document.nodes.erase(own);
    for (auto& entry : document.subnets) {
      std::erase_if(entry.second.promoted, [&](const Promotion& each) { return each.node == own; });
    }
  }
  const Renaming moves = freePaths(document, membersOf(document, path), path, levelOf(path));
  for (Note& note : document.notes) {
    if (note.level == path) note.level = levelOf(path);
  }
  document = moved(std::move(document), moves);
  document.subnets.erase(path);
  return document;
}

Document renameSubnet(Document document, const std::string& path, const std::string& newPath) {
  subnetAt(document, path);
  if (path == newPath) return document;
  requireFreeName(document, newPath);
  if (isWithin(newPath, path)) throw Error(fmt::format("'{}' cannot go inside itself", path));
  return withoutStrays(moved(std::move(document), {{path, newPath}}));
}

Document removeSubnet(Document document, const Registry& registry, const std::string& path) {
  subnetAt(document, path);
  for (const auto& entry : decltype(document.nodes)(document.nodes)) {
    if (isWithin(entry.first, path))
      document = removeNode(std::move(document), registry, entry.first);
  }
  const auto gone = [&](const std::string& level) {
    return level == path || isWithin(level, path);
  };
  std::erase_if(document.subnets, [&](const auto& entry) { return gone(entry.first); });
  std::erase_if(document.notes, [&](const Note& note) { return gone(note.level); });
  return document;
}

Document promote(Document document, const Registry& registry, const std::string& path,
                 Promotion promotion) {
  typeOf(document, registry, document.at(promotion.node)).param(promotion.param);
  if (!isWithin(promotion.node, path)) {
    throw Error(fmt::format("'{}' is not inside '{}'", promotion.node, path));
  }
  std::vector<Promotion>& promoted = subnetAt(document, path).promoted;
  std::erase_if(promoted, [&](const Promotion& each) {
    return each.node == promotion.node && each.param == promotion.param;
  });
  std::string stem = promotion.name.empty() ? promotion.param : promotion.name;
  std::ranges::replace_if(
      stem, [](char c) { return c == '.' || c == '='; }, '_');
  promotion.name = stem;
  for (int number = 2;
       std::ranges::find(promoted, promotion.name, &Promotion::name) != promoted.end(); ++number) {
    promotion.name = stem + std::to_string(number);
  }
  promoted.push_back(std::move(promotion));
  return document;
}

Document demote(Document document, const std::string& path, std::string_view name) {
  std::erase_if(subnetAt(document, path).promoted,
                [&](const Promotion& each) { return each.name == name; });
  return document;
}

Promotion promotedParam(const Document& document, std::string_view owner, std::string_view name) {
  const auto subnet = document.subnets.find(owner);
  if (subnet == document.subnets.end())
    return {std::string(name), std::string(owner), std::string(name)};
  std::vector<std::string> names;
  for (const Promotion& promotion : subnet->second.promoted) {
    if (promotion.name == name) return promotion;
    names.push_back(promotion.name);
  }
  throw Error(fmt::format("it has no promoted parameter '{}'; {}", name, suggest(name, names)))
      .atNode(owner);
}

Document extract(const Document& document, std::span<const std::string> members) {
  const auto taken = [&](const std::string& path) {
    return std::ranges::any_of(members, [&](const std::string& member) {
      return path == member || (document.subnets.contains(member) && isWithin(path, member));
    });
  };
  Document part{.fps = document.fps, .frames = document.frames, .folder = document.folder};
  for (const auto& [name, shared] : document.nodes) {
    if (!taken(name)) continue;
    Node node = *shared;
    for (auto& [input, links] : node.inputs) {
      std::erase_if(links, [&](const Link& link) { return !taken(link.node); });
    }
    std::erase_if(node.inputs, [](const auto& input) { return input.second.empty(); });
    part.nodes[name] = std::make_shared<Node>(std::move(node));
  }
  changeParamLinks(part, [&](std::optional<ParamLink>& link) {
    if (!taken(link->node)) link.reset();
  });
  for (const auto& [path, subnet] : document.subnets) {
    if (taken(path)) part.subnets[path] = subnet;
  }
  for (const Note& note : document.notes) {
    if (taken(note.level)) part.notes.push_back(note);
  }
  Renaming moves;
  for (const std::string& member : members) {
    if (document.subnets.contains(levelOf(member))) moves[member] = shortName(member);
  }
  return moved(std::move(part), moves);
}

Insertion insert(Document document, const Registry& registry, const Document& part,
                 std::string_view level) {
  if (!level.empty()) subnetAt(document, level);
  const Renaming paths = freePaths(document, membersOf(part, ""), "", level);
  Document placed =
      moved(part.folder.empty() ? part : relativeTo(part, registry, document.folder), paths);
  document.nodes.merge(placed.nodes);
  document.subnets.merge(placed.subnets);
  for (Note& note : placed.notes) {
    if (note.level.empty()) note.level = level;
    document.notes.push_back(note);
  }
  Insertion insertion{std::move(document)};
  for (const auto& entry : paths) insertion.members.push_back(entry.second);
  return insertion;
}

Document withoutStrays(Document document) {
  for (auto& entry : document.subnets) {
    if (!isWithin(entry.second.output, entry.first)) entry.second.output.clear();
    std::erase_if(entry.second.promoted,
                  [&](const Promotion& each) { return !isWithin(each.node, entry.first); });
  }
  return document;
}

}  // namespace spindrift

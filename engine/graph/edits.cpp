#include "engine/graph/edits.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/core/text.h"
#include "engine/graph/param_links.h"
#include "engine/graph/scripted.h"
#include "engine/graph/subnets.h"
#include "engine/graph/wiring.h"

namespace spindrift {
namespace {

/// Replaces each wire from `source` by what `rewire` gives for it; nothing cuts it.
void rewireFrom(Document& document, std::string_view source, const auto& rewire) {
  const auto fromSource = [&](const auto& input) {
    return std::ranges::find(input.second, source, &Link::node) != input.second.end();
  };
  for (auto& [name, shared] : document.nodes) {
    if (std::ranges::none_of(shared->inputs, fromSource)) continue;
    Node node = *shared;
    for (auto& [input, links] : node.inputs) {
      std::vector<Link> kept;
      for (const Link& link : links) {
        const std::optional<Link> wire = link.node == source ? rewire(node, input, link) : link;
        if (wire) kept.push_back(*wire);
      }
      links = std::move(kept);
    }
    std::erase_if(node.inputs, [](const auto& input) { return input.second.empty(); });
    shared = std::make_shared<Node>(std::move(node));
  }
}

}  // namespace

void requireFreeName(const Document& document, std::string_view name) {
  const std::string_view level = levelOf(name);
  if (shortName(name).empty()) throw Error("a node needs a name");
  if (shortName(name).find(':') != std::string_view::npos ||
      (name != shortName(name) && !document.subnets.contains(level))) {
    throw Error(fmt::format("'{}' cannot name a node: '/' and ':' are used in addresses", name));
  }
  if (document.find(name) || document.subnets.contains(name)) {
    throw Error(fmt::format("there is already a node '{}'", name));
  }
}

std::string freeName(const Document& document, std::string_view wanted) {
  const std::string_view stem = wanted.substr(0, wanted.find_last_not_of("0123456789") + 1);
  std::string name(wanted);
  for (int number = 2; name.empty() || document.find(name) || document.subnets.contains(name);
       ++number) {
    name = fmt::format("{}{}", stem, number);
  }
  return name;
}

Document addNode(Document document, const std::string& name, Node node) {
  requireFreeName(document, name);
  document.nodes.emplace(name, std::make_shared<Node>(std::move(node)));
  return document;
}

Document removeNode(Document document, const Registry& registry, std::string_view name) {
  const std::string gone(name);
  const std::optional<Link> heir = firstWire(registry, document.at(gone));
  const NodeType* heirType = heir ? registry.find(document.at(heir->node).type) : nullptr;
  rewireFrom(document, gone, [&](const Node& node, const std::string& input, const Link&) {
    const NodeType* type = registry.find(node.type);
    const bool suits =
        type && heirType && registry.outputFor(*heirType, heir->port, type->input(input).kind);
    return suits ? heir : std::nullopt;
  });
  document.nodes.erase(gone);
  changeParamLinks(document, [&](std::optional<ParamLink>& link) {
    if (link->node == gone) link.reset();
  });
  for (auto& [path, subnet] : document.subnets) {
    std::erase_if(subnet.promoted, [&](const Promotion& each) { return each.node == gone; });
    if (subnet.output == gone) subnet.output = heir && isWithin(heir->node, path) ? heir->node : "";
  }
  if (document.display == gone) document.display = heir ? heir->node : "";
  return document;
}

Document renameNode(Document document, std::string_view name, const std::string& newName) {
  const std::string old(name);
  document.at(old);
  if (old == newName) return document;
  requireFreeName(document, newName);
  return withoutStrays(renameNodes(std::move(document), {{old, newName}}));
}

Document renameNodes(Document document, const Renaming& names) {
  const auto rename = [&](std::string& name) {
    const auto found = names.find(name);
    if (found != names.end()) name = found->second;
    return found != names.end();
  };
  for (auto [name, shared] : std::exchange(document.nodes, {})) {
    auto inputs = shared->inputs;
    bool rewired = false;
    for (auto& [input, links] : inputs) {
      for (Link& link : links) rewired |= rename(link.node);
    }
    if (rewired) {
      auto node = std::make_shared<Node>(*shared);
      node->inputs = std::move(inputs);
      shared = node;
    }
    std::string renamed = name;
    rename(renamed);
    document.nodes[renamed] = shared;
  }
  changeParamLinks(document, [&](std::optional<ParamLink>& link) { rename(link->node); });
  rename(document.display);
  for (auto& entry : document.subnets) {
    Subnet& subnet = entry.second;
    rename(subnet.output);
    for (Promotion& promotion : subnet.promoted) rename(promotion.node);
  }
  return document;
}

Document changeNode(Document document, std::string_view name,
                    const std::function<void(Node&)>& change) {
  Node node = document.at(name);
  change(node);
  document.nodes.find(name)->second = std::make_shared<Node>(std::move(node));
  return document;
}

Document setParam(Document document, const Registry& registry, std::string_view node,
                  std::string_view param, Param setting) {
  const Node& old = document.at(node);
  try {
    const NodeType& type = typeOf(document, registry, old);
    const ParamSpec& spec = type.param(param);
    if (setting.link == type.setting(old, param).link && setting != type.setting(old, param)) {
      setting.link.reset();
    }
    setting = setting.link ? followed(document, registry, node, spec, *setting.link)
                           : validated(spec, std::move(setting));
  } catch (const Error& error) {
    throw error.atNode(node);
  }
  const ParamLink changed{std::string(node), std::string(param)};
  Node edited = old;
  edited.params[changed.param] = setting;
  if (const auto& script = registry.at(old.type).script; script && script->param == param) {
    edited = withSettingsCarriedOver(document, registry, old, std::move(edited));
  }
  document = changeNode(std::move(document), changed.node, [&](Node& each) { each = edited; });
  return withFollowersUpdated(std::move(document), registry, changed);
}

Document applyPreset(Document document, const Registry& registry, std::string_view node,
                     std::string_view preset) {
  const NodeType& type = registry.at(document.at(node).type);
  std::vector<std::string> names;
  for (const Preset& each : type.presets) {
    names.push_back(each.name);
    if (each.name != preset) continue;
    for (const auto& [param, value] : each.params) {
      document = setParam(std::move(document), registry, node, param, {value});
    }
    return document;
  }
  throw Error(fmt::format("there is no preset '{}'; {}", preset, suggest(preset, names)))
      .atNode(node);
}

Document connect(Document document, const Registry& registry, const Link& from,
                 std::string_view node, std::string_view input) {
  const Node& target = document.at(node);
  const InputSpec* spec = nullptr;
  try {
    spec = &registry.at(target.type).input(input);
    requireOutput(document, registry, from, spec->kind);
    if (dependsOn(document, from.node, node)) {
      throw Error(fmt::format("a wire from '{}' would close a cycle", from.node));
    }
  } catch (const Error& error) {
    throw error.atNode(node);
  }
  return changeNode(std::move(document), node, [&](Node& changed) {
    std::vector<Link>& links = changed.inputs[spec->name];
    if (!spec->list) links.clear();
    links.push_back(from);
  });
}

Document disconnect(Document document, std::string_view node, std::string_view input,
                    size_t index) {
  return changeNode(std::move(document), node, [&](Node& changed) {
    const auto wires = changed.inputs.find(input);
    if (wires == changed.inputs.end() || index >= wires->second.size()) {
      throw Error(fmt::format("input '{}' has no such wire", input)).atNode(node);
    }
    wires->second.erase(wires->second.begin() + static_cast<ptrdiff_t>(index));
    if (wires->second.empty()) changed.inputs.erase(wires);
  });
}

}  // namespace spindrift

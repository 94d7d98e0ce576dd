#include "engine/graph/folded_scene.h"

#include "engine/graph/reference.h"
#include "engine/graph/scripted.h"
#include "engine/graph/subnets.h"

namespace spindrift {
namespace {

class Folder {
 public:
  Folder(const Document& document, const Registry& registry)
      : document_(document), registry_(registry) {
    published_.folder = document.folder;
    for (const auto& [path, subnet] : document.subnets) {
      if (!isReference(document, path)) continue;
      Node node = document.at(referenceNodeOf(path));
      node.position = subnet.position;
      node.placed = true;
      Document expansion = expansionOf(subnet.reference, registry, path, node, document.folder);
      expansion.nodes.erase(referenceNodeOf(path));
      published_.nodes.merge(expansion.nodes);
      published_.subnets.merge(expansion.subnets);
      folded_.nodes[path] = {node, &registry.at(node.type)};
      for (const std::string& name : subnet.reference->removed) folded_.nodes[pathIn(path, name)];
    }
  }

  FoldedScene fold() && {
    for (const auto& [name, node] : published_.nodes) {
      if (!document_.find(name)) folded_.nodes[name];
    }
    for (const auto& [name, node] : document_.nodes) add(name, *node);
    for (const auto& [path, subnet] : document_.subnets) {
      const auto was = published_.subnets.find(path);
      if (was == published_.subnets.end() || was->second.output != subnet.output ||
          was->second.promoted != subnet.promoted) {
        folded_.subnets[path] = subnet;
      }
    }
    folded_.display = address({document_.display}, "", kAnyKind).node;
    return std::move(folded_);
  }

 private:
  void add(const std::string& name, const Node& node) {
    const std::string_view source = referenceHolding(document_, name);
    if (!source.empty() && name == referenceNodeOf(source)) return;
    const NodeType* type =
        registry_.find(node.type) ? &typeOf(document_, registry_, node) : nullptr;
    const Node blank{node.type};
    const bool missing = node.type == kMissingType && !source.empty();
    const Node* was = missing ? &blank : published_.find(name);
    FoldedScene::Entry entry{node, type};
    if (was && was->type == node.type) {
      entry = {difference(*was, node, type), type, true, was->bypassed};
      if (entry.node == Node{.type = node.type, .bypassed = was->bypassed}) return;
    }
    for (auto& [input, links] : entry.node.inputs) {
      for (Link& link : links)
        link = address(link, name, type ? type->input(input).kind : kAnyKind);
    }
    folded_.nodes[name] = std::move(entry);
  }

  Node difference(const Node& was, const Node& is, const NodeType* type) const {
    Node changed{.type = is.type, .bypassed = is.bypassed};
    if (type) {
      const NodeType& old = typeOf(published_, registry_, was);
      for (const ParamSpec& spec : type->params) {
        const Param now = type->setting(is, spec.name);
        const Param before =
            old.findParam(spec.name) ? old.setting(was, spec.name) : Param{spec.defaultValue};
        if (now.link ? now.link != before.link : now != before) changed.params[spec.name] = now;
      }
    }
    for (const auto& [input, links] : was.inputs) {
      if (!is.inputs.contains(input)) changed.inputs[input];
    }
    for (const auto& [input, links] : is.inputs) {
      const auto before = was.inputs.find(input);
      if (before == was.inputs.end() || before->second != links) changed.inputs[input] = links;
    }
    if (is.note != was.note) changed.note = is.note;
    if (is.foreign != was.foreign) changed.foreign = is.foreign;
    return changed;
  }

  /// A wire from a reference's result names the reference, and so follows it to a later version.
  Link address(const Link& link, std::string_view to, std::string_view kind) const {
    const std::string source(referenceHolding(document_, link.node));
    if (source.empty() || isWithin(to, source) || !link.port.empty()) return link;
    const std::string inner = link.node.substr(source.size() + 1);
    const Reference& reference = *document_.subnets.at(source).reference;
    const bool isResult =
        inner == kUnreadResult || resultsOf(reference, registry_, kind) == std::vector{inner};
    return isResult ? Link{source} : link;
  }

  const Document& document_;
  const Registry& registry_;
  Document published_;  ///< what the references bring, with no override
  FoldedScene folded_;
};

}  // namespace

FoldedScene foldScene(const Document& document, const Registry& registry) {
  return Folder(document, registry).fold();
}

}  // namespace spindrift

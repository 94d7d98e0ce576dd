#include "ui/graph/level_shapes.h"

#include <set>

#include "engine/graph/reference.h"
#include "engine/graph/subnets.h"

namespace spindrift {
namespace {

constexpr double kPortGap = 7;  ///< from the body's edge to a port's centre
/// A subnetwork with many ports is widened to give each this much.
constexpr double kPortPitch = 30, kLeastPortPitch = 17;

void spreadPorts(std::vector<PortShape>& ports, const QRectF& body, double y) {
  for (size_t i = 0; i < ports.size(); ++i) {
    ports[i].centre = {body.left() + body.width() * (i + 0.5) / ports.size(), y};
  }
}

/// With its ports named but not placed.
NodeShape nodeShape(const std::string& name, const std::shared_ptr<const Node>& node,
                    const NodeType* type) {
  NodeShape shape{name, node};
  if (type) {
    for (const InputSpec& input : type->inputs) {
      const auto links = node->inputs.find(input.name);
      const bool wired = links != node->inputs.end() && !links->second.empty();
      shape.inputs.push_back(
          {input.name, input.kind, {}, input.list, input.optional, input.help, name, wired});
    }
    for (const OutputSpec& output : type->outputs) {
      shape.outputs.push_back({.name = output.name, .kind = output.kind, .node = name});
    }
  } else {
    for (const auto& [input, links] : node->inputs) {
      shape.inputs.push_back(
          {.name = input, .list = links.size() > 1, .node = name, .wired = !links.empty()});
    }
    shape.outputs.push_back({.node = name});
  }
  return shape;
}

NodeShape subnetShape(const Document& document, const Registry& registry, const std::string& path,
                      const std::vector<Wire>& wires) {
  std::set<std::pair<std::string, std::string>> entering, leaving;
  for (const Wire& wire : wires) {
    const bool fromInside = isWithin(wire.from.node, path), toInside = isWithin(wire.node, path);
    if (toInside && !fromInside) entering.emplace(wire.node, wire.input);
    if (fromInside && !toInside)
      leaving.emplace(wire.from.node, outputOf(document, registry, wire));
  }
  const Subnet& subnet = document.subnets.at(path);
  NodeShape shape{.name = path, .subnet = true};
  const bool referenced = isReference(document, path);
  size_t members = 0, bypassed = 0;
  for (const auto& [name, node] : document.nodes) {
    if (!isWithin(name, path)) continue;
    ++members;
    bypassed += node->bypassed ? 1 : 0;
    const NodeShape inner = nodeShape(name, node, registry.find(node->type));
    for (const PortShape& port : inner.inputs) {
      if (entering.contains({name, port.name}) || (!port.wired && !port.optional)) {
        shape.inputs.push_back(port);
      }
    }
    for (const PortShape& port : inner.outputs) {
      if (name == subnet.output && &port == inner.outputs.data()) {
        shape.outputs.insert(shape.outputs.begin(), port);
      } else if (leaving.contains({name, port.name}) ||
                 (referenced && &port == inner.outputs.data() &&
                  subnet.reference->results.contains(name.substr(path.size() + 1)))) {
        shape.outputs.push_back(port);
      }
    }
  }
  shape.node =
      std::make_shared<Node>(Node{.type = std::string(referenced ? kReferenceType : kSubnetType),
                                  .bypassed = members > 0 && bypassed == members,
                                  .position = subnet.position});
  return shape;
}

}  // namespace

std::vector<NodeShape> shapesOnLevel(const Document& document, const Registry& registry,
                                     const std::string& level) {
  std::vector<NodeShape> shapes;
  for (const auto& [name, node] : document.nodes) {
    if (standIn(document, name, level) != name) continue;
    shapes.push_back(nodeShape(name, node, registry.find(node->type)));
  }
  if (!document.subnets.empty()) {
    const std::vector<Wire> wires = allWires(document);
    for (const auto& [path, subnet] : document.subnets) {
      if (levelOf(path) == level) shapes.push_back(subnetShape(document, registry, path, wires));
    }
    std::ranges::sort(shapes, {}, &NodeShape::name);
  }
  for (NodeShape& shape : shapes) {
    const double ports = std::max(shape.inputs.size(), shape.outputs.size());
    shape.caption = shape.name.substr(level.empty() ? 0 : level.size() + 1);
    const bool roomy =
        shape.subnet || (ports > 3 && std::ranges::any_of(shape.inputs, &PortShape::list));
    shape.body = {{}, kNodeSize.expandedTo({(roomy ? kPortPitch : kLeastPortPitch) * ports, 0})};
    shape.body.moveCenter({shape.node->position[0], shape.node->position[1]});
    spreadPorts(shape.inputs, shape.body, shape.body.top() - kPortGap);
    spreadPorts(shape.outputs, shape.body, shape.body.bottom() + kPortGap);
  }
  return shapes;
}

std::string portLabel(const NodeShape& shape, const PortShape& port) {
  if (!shape.subnet) return port.name;
  const std::string inner = port.node.substr(shape.name.size() + 1);
  const auto shares = [&](const auto& ports) {
    return std::ranges::count(ports, port.node, &PortShape::node) > 1;
  };
  return shares(shape.inputs) || shares(shape.outputs) ? inner + ':' + port.name : inner;
}

std::vector<Wire> allWires(const Document& document) {
  std::vector<Wire> wires;
  for (const auto& [name, node] : document.nodes) {
    for (const auto& [input, links] : node->inputs) {
      for (size_t i = 0; i < links.size(); ++i) {
        if (document.find(links[i].node)) wires.push_back({links[i], name, input, i});
      }
    }
  }
  return wires;
}

std::string outputOf(const Document& document, const Registry& registry, const Wire& wire) {
  const NodeType* source = registry.find(document.at(wire.from.node).type);
  const NodeType* consumer = registry.find(document.at(wire.node).type);
  if (!source || source->outputs.empty()) return "";
  const std::string_view kind = consumer ? consumer->input(wire.input).kind : "";
  return source->outputs[registry.outputFor(*source, wire.from.port, kind).value_or(0)].name;
}

}  // namespace spindrift

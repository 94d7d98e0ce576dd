#include "ui/graph/graph_drags.h"

#include "engine/graph/edits.h"
#include "engine/graph/subnets.h"
#include "ui/graph/graph_edits.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

/// A press that moves fewer pixels than this is a click.
constexpr double kClickSlop = 4;
/// A dragged node lines up with another that is within this many pixels of its row or column.
constexpr double kSnapPixels = 7;

bool isClick(QPointF start, QPointF end) { return (end - start).manhattanLength() < kClickSlop; }

/// An output is named only where there is a choice, which keeps the saved scene plain.
Link linkFrom(const NodeShape& node, size_t output) {
  const PortShape& port = node.outputs.at(output);
  const bool first =
      output == 0 && std::ranges::count(node.outputs, port.node, &PortShape::node) == 1;
  return {port.node, first ? "" : port.name};
}

QPointF linedUp(QPointF position, const std::vector<QPointF>& others, double reach) {
  QPointF result = position;
  for (const QPointF other : others) {
    if (std::abs(other.x() - position.x()) < reach) result.setX(other.x());
    if (std::abs(other.y() - position.y()) < reach) result.setY(other.y());
  }
  return result;
}

}  // namespace

Drag GraphDrags::press(QPointF pixel, Qt::KeyboardModifiers modifiers) {
  if (workspace_.actions.isHeld(Qt::Key_Y)) return cut(pixel);
  const bool extend = modifiers.testAnyFlags(Qt::ShiftModifier | Qt::ControlModifier);
  const Hit hit = view_.hit(pixel);
  // A copy: any edit makes the shapes anew.
  const NodeShape node = hit.onNode() ? view_.shapes.nodes[hit.item] : NodeShape();
  view_.selectedWire.reset();
  view_.selectedNote.reset();
  switch (hit.part) {
    case Hit::Part::Nothing:
      return selectWithin(pixel, extend);
    case Hit::Part::Body:
    case Hit::Part::Label:
    case Hit::Part::Badge:
      return dragNodes(node.name, pixel, extend);
    case Hit::Part::BypassFlag:
      toggleBypass(workspace_, {node.name});
      return {};
    case Hit::Part::DisplayFlag:
      toggleDisplay(workspace_, node.name);
      return {};
    case Hit::Part::Input:
      return wireFromInput(node.inputs[hit.port], pixel);
    case Hit::Part::Output: {
      const PortShape& port = node.outputs[hit.port];
      return dragWire({{linkFrom(node, hit.port)}, port.kind, port.centre, port.centre}, pixel);
    }
    case Hit::Part::Wire:
      workspace_.scene.select({});
      view_.selectedWire = view_.shapes.wires[hit.item].wire;
      return {};
    case Hit::Part::Note:
    case Hit::Part::NoteCorner:
      return dragNote(hit.item, pixel, hit.part == Hit::Part::NoteCorner);
  }
  return {};
}

Drag GraphDrags::selectWithin(QPointF start, bool extend) {
  const auto box = [this, corner = view_.toGraph(start)](QPointF pixel) {
    return QRectF(corner, view_.toGraph(pixel)).normalized();
  };
  return {[this, box](QPointF pixel) { view_.marquee = box(pixel); },
          [this, box, extend](QPointF pixel) {
            OpenScene& scene = workspace_.scene;
            std::vector<std::string> nodes;
            if (extend) nodes = scene.selection();
            for (const NodeShape& node : view_.shapes.nodes) {
              if (box(pixel).intersects(node.body) && !(extend && scene.isSelected(node.name))) {
                nodes.push_back(node.name);
              }
            }
            scene.select(std::move(nodes));
          }};
}

Drag GraphDrags::cut(QPointF start) {
  view_.cut = QPolygonF({view_.toGraph(start)});
  return {[this](QPointF pixel) { view_.cut << view_.toGraph(pixel); },
          [this](QPointF) {
            workspace_.scene.edit("Cut wires", [this](const Document& document) {
              return removeWires(document, view_.shapes.wiresCrossing(view_.cut));
            });
          }};
}

Drag GraphDrags::dragNodes(const std::string& grabbed, QPointF start, bool extend) {
  OpenScene& scene = workspace_.scene;
  const bool wasSelected = scene.isSelected(grabbed);
  std::vector<std::string> nodes;
  if (extend || wasSelected) nodes = scene.selection();
  std::erase(nodes, grabbed);
  if (!(extend && wasSelected)) nodes.push_back(grabbed);
  scene.select(nodes);
  if (extend) return {};

  std::vector<QPointF> others;
  for (const NodeShape& node : view_.shapes.nodes) {
    if (!scene.isSelected(node.name)) others.push_back(node.body.center());
  }
  const auto moved = std::make_shared<bool>(false);
  const QPointF grip = positionOf(scene.document(), grabbed) - view_.toGraph(start);
  const auto move = [=, this, &scene](QPointF pixel) {
    if (!*moved && isClick(start, pixel)) return;
    *moved = true;
    const QPointF to = linedUp(view_.toGraph(pixel) + grip, others, kSnapPixels / view_.zoom);
    const bool done = scene.edit("Move nodes", [&](const Document& document) {
      return moveNodes(document, nodes, to - positionOf(document, grabbed));
    });
    view_.dropWire = done && nodes.size() == 1 ? wireToInsertOn(grabbed) : std::nullopt;
  };
  return {move, [this, moved, grabbed, &scene](QPointF) {
            if (!*moved) scene.select({grabbed});
            if (!view_.dropWire) return;
            scene.edit("Insert node", [&](const Document& document) {
              return insertOnWire(document, scene.registry(), *view_.dropWire, grabbed);
            });
          }};
}

std::optional<Wire> GraphDrags::wireToInsertOn(const std::string& node) const {
  // Only a node that feeds nothing is inserted, or tidying a graph would rewire it.
  const auto feeds = [&](const WireShape& shape) {
    return shape.wire.from.node == node || isWithin(shape.wire.from.node, node);
  };
  if (std::ranges::any_of(view_.shapes.wires, feeds)) return std::nullopt;
  const OpenScene& scene = workspace_.scene;
  const auto near =
      view_.shapes.wireNear(positionOf(scene.document(), node), kNodeSize.height(), node);
  if (!near) return std::nullopt;
  try {
    insertOnWire(scene.document(), scene.registry(), view_.shapes.wires[*near].wire, node);
    return view_.shapes.wires[*near].wire;
  } catch (const Error&) {
    return std::nullopt;
  }
}

Drag GraphDrags::dragNote(size_t index, QPointF start, bool resize) {
  workspace_.scene.select({});
  view_.selectedNote = index;
  const Document before = workspace_.scene.document();
  const Note note = before.notes[index];
  std::vector<std::string> carried;
  for (const NodeShape& node : view_.shapes.nodes) {
    if (note.backdrop && !resize && rectOf(note).contains(node.body)) carried.push_back(node.name);
  }
  return {[=, this](QPointF pixel) {
    const QPoint by = ((pixel - start) / view_.zoom).toPoint();
    workspace_.scene.edit(resize ? "Resize note" : "Move note", [&](const Document&) {
      Document document = moveNodes(before, carried, by);
      Note& changed = document.notes[index];
      if (resize) {
        changed.size = {std::max(note.size[0] + by.x(), 3 * kNoteHeader),
                        std::max(note.size[1] + by.y(), kNoteHeader)};
      } else {
        changed.position = {note.position[0] + by.x(), note.position[1] + by.y()};
      }
      return document;
    });
  }};
}

Drag GraphDrags::wireFromInput(const PortShape& port, QPointF start) {
  const double x = view_.toGraph(start).x();
  const WireShape* nearest = nullptr;
  for (const WireShape& shape : view_.shapes.wires) {
    if (shape.wire.node == port.node && shape.wire.input == port.name &&
        (!nearest || std::abs(shape.end.x() - x) < std::abs(nearest->end.x() - x))) {
      nearest = &shape;
    }
  }
  if (!nearest) {
    return dragWire({{{}, port.node, port.name}, port.kind, port.centre, port.centre}, start);
  }
  view_.liftedWire = nearest->wire;
  return dragWire({{nearest->wire.from}, nearest->kind, nearest->start, nearest->end}, start);
}

Drag GraphDrags::dragWire(const WireShape& loose, QPointF start) {
  view_.looseWire = loose;
  return {[this](QPointF pixel) {
            WireShape& wire = *view_.looseWire;
            (wire.wire.node.empty() ? wire.end : wire.start) = view_.toGraph(pixel);
            view_.hover = view_.hit(pixel);
          },
          [this, loose, start, lifted = view_.liftedWire](QPointF pixel) {
            if (!isClick(start, pixel)) dropWire(loose, lifted, pixel);
          }};
}

void GraphDrags::dropWire(const WireShape& loose, const std::optional<Wire>& lifted,
                          QPointF pixel) {
  const Hit hit = view_.hit(pixel);
  if (!hit.onNode() && !lifted) return dropped_(loose, pixel);
  const Registry& registry = workspace_.scene.registry();
  workspace_.scene.edit(hit.onNode() ? "Connect" : "Disconnect", [&](const Document& before) {
    const Document document = lifted ? removeWires(before, {*lifted}) : before;
    if (!hit.onNode()) return Document(document);
    const NodeShape& node = view_.shapes.nodes[hit.item];
    const Wire& wire = loose.wire;
    if (!wire.node.empty()) {
      const Link from =
          hit.part == Hit::Part::Output ? linkFrom(node, hit.port) : document.link(node.name);
      return connect(document, registry, from, wire.node, wire.input);
    }
    if (hit.part != Hit::Part::Input)
      return connectToNode(document, registry, wire.from, node.name);
    return connect(document, registry, wire.from, node.inputs[hit.port].node,
                   node.inputs[hit.port].name);
  });
}

void toggleDisplay(Workspace& workspace, const std::string& node) {
  workspace.scene.edit("Display flag", [&](Document document) {
    const std::string result = document.link(node).node;
    if (!document.find(result))
      throw Error("it has no output: go inside, and choose one").atNode(node);
    document.display = document.display == result ? "" : result;
    return document;
  });
}

void toggleBypass(Workspace& workspace, const std::vector<std::string>& nodes) {
  if (nodes.empty()) return;
  workspace.scene.edit("Bypass", [&](Document document) {
    // A subnetwork is bypassed by bypassing all that is in it.
    std::vector<std::string> within;
    for (const std::string& member : nodes) {
      for (const auto& [name, node] : document.nodes) {
        if (name == member || (document.subnets.contains(member) && isWithin(name, member))) {
          within.push_back(name);
        }
      }
    }
    const bool bypassed = !std::ranges::all_of(
        within, [&](const std::string& name) { return document.at(name).bypassed; });
    for (const std::string& name : within) {
      document = changeNode(std::move(document), name, [&](Node& n) { n.bypassed = bypassed; });
    }
    return document;
  });
}

}  // namespace spindrift

#include <QClipboard>
#include <QGuiApplication>
#include <QInputDialog>

#include "engine/graph/edits.h"
#include "engine/graph/subnets.h"
#include "ui/graph/clipboard.h"
#include "ui/graph/graph_pane.h"
#include "ui/graph/importing.h"
#include "ui/graph/picker.h"
#include "ui/graph/recipes.h"
#include "ui/graph/saved_tools.h"
#include "ui/graph/spacing.h"
#include "ui/look/strings.h"
#include "ui/look/text_field.h"
#include "ui/look/theme.h"
#include "ui/state/auto_layout.h"
#include "ui/state/shown_part.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

/// Whether a node of this type could take the free end of the wire.
bool takes(const NodeType& type, const Registry& registry, const WireShape& loose) {
  if (!loose.wire.node.empty()) return registry.outputFor(type, "", loose.kind).has_value();
  return std::ranges::any_of(
      type.inputs, [&](const InputSpec& input) { return registry.suits(loose.kind, input.kind); });
}

Addition onWire(const Addition& addition, const Registry& registry, const Wire& loose) {
  const auto& [result, nodes] = addition;
  return {loose.node.empty()
              ? connectToNode(result, registry, loose.from, nodes.front())
              : connect(result, registry, result.link(nodes.front()), loose.node, loose.input),
          nodes};
}

}  // namespace

void GraphPane::on(std::string_view id, std::function<void()> effect) {
  workspace_.actions.on(id, this, [this, effect = std::move(effect)] {
    if (!workspace_.scene.inGesture()) effect();
  });
}

void GraphPane::bindCommands() {
  OpenScene& scene = workspace_.scene;
  on("edit.copy", [this] { copy(); });
  on("edit.paste", [this] { paste(); });
  on("edit.delete", [this] { removeSelection(); });
  on("edit.cut", [this] {
    copy();
    removeSelection();
  });
  on("edit.duplicate", [this, &scene] {
    add("Duplicate", [&](const Document& now) {
      return duplicateNodes(now, scene.registry(), scene.selection());
    });
  });
  on("edit.select_all", [this, &scene] { scene.select(allNodes()); });
  on("edit.find", [this] { offerSearch(); });
  on("graph.add", [this] { offerNodes(pointerPixel(), std::nullopt); });
  on("graph.calm", [this, &scene] {
    add("Add a calm region", [&](const Document& now) {
      return addCalmRegion(now, scene.registry(), scene.selection().empty() ? "" : scene.current());
    });
  });
  on("graph.plants", [this, &scene] {
    add("Paint plants", [&](const Document& now) {
      return addPaintedPlants(now, scene.registry(),
                              scene.selection().empty() ? now.display : scene.current());
    });
  });
  on("graph.merge", [this, &scene] {
    add("Add to shot", [&](const Document& now) {
      return Addition{addToShot(now, scene.registry(), scene.selection()), scene.selection()};
    });
  });
  on("graph.note", [this] { addNote(false); });
  on("graph.backdrop", [this] { addNote(true); });
  on("graph.display", [this, &scene] {
    if (!scene.current().empty()) toggleDisplay(workspace_, scene.current());
  });
  on("graph.bypass", [this, &scene] { toggleBypass(workspace_, scene.selection()); });
  on("graph.rename", [this] { rename(); });
  on("graph.layout", [this] { arrange(); });
  on("graph.frame", [this, &scene] { frame(scene.selection()); });
  on("graph.home", [this] { frame({}); });
}

QPointF GraphPane::pointerPixel() const {
  const QPoint pointer = mapFromGlobal(workspace_.actions.pointer());
  return rect().contains(pointer) ? pointer : rect().center();
}

std::vector<std::string> GraphPane::allNodes() const {
  std::vector<std::string> names;
  names.reserve(view_.shapes.nodes.size());
  for (const NodeShape& node : view_.shapes.nodes) names.push_back(node.name);
  return names;
}

QRectF GraphPane::extentOf(const std::vector<std::string>& nodes) const {
  QRectF bounds;
  for (const std::string& name : nodes) {
    if (const NodeShape* node = view_.shapes.find(name)) bounds |= node->extent();
  }
  return bounds;
}

void GraphPane::add(const QString& label, const std::function<Addition(const Document&)>& change) {
  std::vector<std::string> added;
  workspace_.scene.edit(label, [&](const Document& document) {
    Addition addition = change(document);
    added = std::move(addition.nodes);
    return std::move(addition.document);
  });
  if (added.empty()) return;
  workspace_.scene.select(added);
  reveal(added.back());
}

void GraphPane::importFile(const std::filesystem::path& file) {
  add("Import", [&](const Document& document) {
    const QPointF beside = extentOf(allNodes()).topLeft() + QPointF(72, 36);
    const OpenScene& scene = workspace_.scene;
    return addImport(document, scene.registry(), file, beside, scene.level(),
                     scene.selection().empty() ? "" : scene.currentResult());
  });
}

void GraphPane::offerNodes(QPointF pixel, const std::optional<WireShape>& loose) {
  const Registry& registry = workspace_.scene.registry();
  std::vector<Choice> choices;
  for (const NodeType& type : registry.types) {
    if (loose && !takes(type, registry, *loose)) continue;
    choices.push_back({toQt(type.name), firstSentence(type.help), nodeIcon(type.name)});
  }
  // Of equal matches, one that can go under the selection comes first: "hero" under plants.
  if (const OpenScene& scene = workspace_.scene; !loose && !scene.selection().empty()) {
    const WireShape selected{.kind = firstKind(scene.document(), registry, scene.currentResult())};
    std::ranges::stable_partition(choices, [&](const Choice& choice) {
      return takes(registry.at(choice.name.toStdString()), registry, selected);
    });
  }
  const std::map<QString, std::filesystem::path> tools = savedTools(workspace_.userFolder);
  for (const auto& [name, file] : tools) {
    choices.push_back({name, "A saved tool.", nodeIcon(kSubnetType)});
  }
  const auto chosen = [this, &registry, tools, loose,
                       at = view_.toGraph(pixel)](const QString& name) {
    const OpenScene& scene = workspace_.scene;
    add("Add " + name, [&](const Document& document) {
      const Addition added =
          tools.contains(name)
              ? insertAt(document, registry, loadTool(tools.at(name), registry), at, scene.level())
              : addNodeAt(document, registry.at(name.toStdString()), at, scene.level());
      return loose ? onWire(added, registry, loose->wire)
                   : withShownOcean(wireUnder(added, registry, scene.selection()), document,
                                    registry);
    });
  };
  showPicker(this, mapToGlobal(pixel.toPoint()), "Add a node", std::move(choices), chosen);
}

void GraphPane::offerSearch() {
  std::vector<Choice> choices;
  std::map<std::string, QIcon> icons;
  const auto offer = [&](const std::string& name, const std::string& type) {
    if (!icons.contains(type)) icons[type] = nodeIcon(type);
    choices.push_back({toQt(name), toQt(type), icons[type]});
  };
  const Document& document = workspace_.scene.document();
  for (const auto& [name, node] : document.nodes) offer(name, node->type);
  for (const auto& [path, subnet] : document.subnets) offer(path, std::string(kSubnetType));
  showPicker(this, mapToGlobal(pointerPixel().toPoint()), "Find a node", std::move(choices),
             [this](const QString& name) {
               workspace_.scene.select({name.toStdString()});
               frame(workspace_.scene.selection());
             });
}

void GraphPane::copy() {
  const OpenScene& scene = workspace_.scene;
  if (scene.selection().empty()) return;
  QGuiApplication::clipboard()->setText(
      toQt(copyNodes(scene.document(), scene.registry(), scene.selection())));
}

void GraphPane::paste() {
  std::vector<Error> problems;
  add("Paste", [&](const Document& document) {
    return pasteNodes(document, workspace_.scene.registry(),
                      QGuiApplication::clipboard()->text().toStdString(),
                      view_.toGraph(pointerPixel()), workspace_.scene.level(), problems);
  });
  if (!problems.empty()) Q_EMIT workspace_.scene.refused(toQt(problems.front().what()));
}

void GraphPane::removeSelection() {
  OpenScene& scene = workspace_.scene;
  scene.edit("Delete", [&](Document document) {
    if (view_.selectedWire) document = removeWires(std::move(document), {*view_.selectedWire});
    if (view_.selectedNote) document.notes.erase(document.notes.begin() + *view_.selectedNote);
    for (const std::string& name : scene.selection()) {
      const bool subnet = document.subnets.contains(name);
      document = subnet ? removeSubnet(std::move(document), scene.registry(), name)
                        : removeNode(std::move(document), scene.registry(), name);
    }
    return document;
  });
}

void GraphPane::arrange() {
  OpenScene& scene = workspace_.scene;
  const bool all = scene.selection().size() < 2;
  const std::vector<std::string> nodes = all ? allNodes() : scene.selection();
  if (nodes.empty()) return;
  scene.edit("Lay out", [&](const Document& document) {
    const QPointF first = positionOf(document, nodes.front());
    std::array corner{first.x(), first.y()};
    for (const std::string& name : nodes) {
      const QPointF at = positionOf(document, name);
      corner = {std::min(corner[0], at.x()), std::min(corner[1], at.y())};
    }
    // Against an empty scene every node counts as moved.
    return spacedOut(layOut(document, nodes, corner), all ? Document() : document,
                     scene.registry());
  });
  if (all) frame({});
}

void GraphPane::rename() {
  const NodeShape* node = view_.shapes.find(workspace_.scene.current());
  if (!node) return;
  const std::string name = node->name;
  if (!rect().contains(view_.toPixel(node->label().center()).toPoint())) frame({name});
  // In a window that never had the keyboard, the last one has had no focus to lose.
  delete findChild<QLineEdit*>("rename");
  auto* field = new TextField([this, name](const QString& text) {
    add("Rename", [&, wanted = text.trimmed().toStdString()](const Document& document) {
      return renameMember(document, name, wanted);
    });
  });
  field->setParent(this);
  field->setObjectName("rename");
  field->present(toQt(node->caption));
  const QPoint left = view_.toPixel({node->label().left(), node->body.center().y()}).toPoint();
  field->setGeometry(left.x() - 4, left.y() - 8, 140, 24);
  field->show();
  field->setFocus();
  field->selectAll();
  field->onLeft = [field] { field->deleteLater(); };
}

void GraphPane::addNote(bool backdrop) {
  const QPoint at = view_.toGraph(pointerPixel()).toPoint();
  QRect place(at, backdrop ? QSize(320, 220) : QSize(180, 70));
  if (backdrop && !workspace_.scene.selection().empty()) {
    place = extentOf(workspace_.scene.selection()).adjusted(0, -kNoteHeader, -16, 4).toRect();
  }
  workspace_.scene.edit(backdrop ? "Add backdrop" : "Add note", [&](Document document) {
    document.notes.push_back({backdrop ? "Backdrop" : "Double-click to write here.",
                              {1.0 * place.x(), 1.0 * place.y()},
                              {1.0 * place.width(), 1.0 * place.height()},
                              backdrop,
                              workspace_.scene.level()});
    return document;
  });
}

void GraphPane::editNote(size_t index) {
  bool accepted = false;
  const QString text = QInputDialog::getMultiLineText(
      this, "Note", "Text", toQt(view_.shapes.notes[index].text), &accepted);
  if (!accepted) return;
  workspace_.scene.edit("Edit note", [&](Document document) {
    document.notes.at(index).text = text.toStdString();
    return document;
  });
}

}  // namespace spindrift

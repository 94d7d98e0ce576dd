#include "ui/graph/graph_pane.h"

#include <QGuiApplication>
#include <QMenu>
#include <QMouseEvent>
#include <QPainter>
#include <QToolTip>

#include "engine/graph/registry.h"
#include "ui/look/strings.h"
#include "ui/state/review.h"
#include "ui/state/workspace.h"

namespace spindrift {

GraphPane::GraphPane(Workspace& workspace)
    : workspace_(workspace),
      drags_(workspace, view_,
             [this](const WireShape& loose, QPointF pixel) { offerNodes(pixel, loose); }) {
  setObjectName("graph");
  setMouseTracking(true);
  setFocusPolicy(Qt::ClickFocus);
  setAttribute(Qt::WA_OpaquePaintEvent);
  workspace.actions.addPane(Scope::Graph, this);
  bindCommands();
  bindSubnetCommands();

  const auto repaint = [this] { update(); };
  connect(&workspace.scene, &OpenScene::changed, this, &GraphPane::rebuild);
  connect(&workspace.scene, &OpenScene::selectionChanged, this, repaint);
  connect(&workspace.scene, &OpenScene::selectionChanged, this, [this] {
    // What a command selects is brought into sight; what is clicked must stay under the pointer.
    if (QGuiApplication::mouseButtons() == Qt::NoButton && dragButton_ == Qt::NoButton &&
        !workspace_.scene.selection().empty()) {
      reveal(workspace_.scene.current());
    }
  });
  for (const auto signal : {&OpenScene::replaced, &OpenScene::levelChanged}) {
    connect(&workspace.scene, signal, this, [this] {
      drag_ = {};
      endDrag();
      rebuild();
      showBreadcrumb();
      frame({});
    });
  }
  connect(&workspace.activity, &Activity::workingChanged, this, repaint);
  connect(&workspace.activity, &Activity::problemsChanged, this, repaint);
  connect(workspace.review.get(), &Review::findingsChanged, this, repaint);
  connect(workspace.review.get(), &Review::revealed, this,
          [this] { reveal(workspace_.review->chosen()->node); });
  workspace.actions.on("edit.stop", this, [this] {
    drag_ = {};
    view_.clearDrag();
    update();
  });
}

void GraphPane::rebuild() {
  view_.shapes = GraphShapes(workspace_.scene.document(), workspace_.scene.registry(),
                             workspace_.scene.level());
  view_.hover = {};
  view_.selectedWire.reset();
  if (!drag_) view_.selectedNote.reset();
  update();
}

void GraphPane::frame(const std::vector<std::string>& nodes) {
  QRectF bounds = extentOf(nodes.empty() ? allNodes() : nodes);
  if (nodes.empty()) {
    for (const Note& note : view_.shapes.notes) {
      if (note.level == view_.shapes.level) bounds |= rectOf(note);
    }
    // Room for the breadcrumb, and for the stubs of wires that lead outside.
    if (breadcrumb_) bounds.adjust(0, -60, 0, 30);
  }
  bounds.adjust(-16, -16, 16, 16);
  view_.zoom = 1;
  view_.zoomAbout({}, std::min({width() / bounds.width(), height() / bounds.height(), 1.0}));
  view_.origin = QRectF(rect()).center() - bounds.center() * view_.zoom;
  framedAll_ = nodes.empty();
  update();
}

void GraphPane::reveal(const std::string& name) {
  constexpr double kLegibleZoom = 0.6, kLeastLabel = 60;
  const NodeShape* node = view_.shapes.find(name);
  const QRectF sight(view_.toGraph({}), view_.toGraph(rect().bottomRight()));
  if (!node || sight.contains(node->body.adjusted(0, 0, kLeastLabel, 0))) return;
  frame({});
  if (view_.zoom >= kLegibleZoom) return;
  // Names matter more than seeing every node.
  framedAll_ = false;
  view_.zoomAbout(view_.toPixel(node->extent().center()), kLegibleZoom / view_.zoom);
  const QRectF extent = node->extent();
  const QPointF from = view_.toPixel(extent.topLeft()), to = view_.toPixel(extent.bottomRight());
  view_.origin += {std::max(-from.x(), 0.0) - std::max(to.x() - width(), 0.0),
                   std::max(-from.y(), 0.0) - std::max(to.y() - height(), 0.0)};
}

void GraphPane::paintEvent(QPaintEvent*) {
  QPainter painter(this);
  painter_.paint(painter, rect());
}

void GraphPane::resizeEvent(QResizeEvent*) {
  if (framedAll_) frame({});
}

void GraphPane::mousePressEvent(QMouseEvent* event) {
  if (dragButton_ != Qt::NoButton) return;
  const QPointF start = event->position();
  const bool navigating = workspace_.actions.navigating(event->modifiers());
  if (event->button() == Qt::RightButton && !navigating) return showMenu(start);
  framedAll_ = false;
  dragButton_ = event->button();
  if (dragButton_ == Qt::RightButton) {
    drag_ = dragBySteps(start, [this, start](QPointF step) {
      view_.zoomAbout(start, std::exp(0.005 * (step.x() - step.y())));
    });
  } else if (navigating || dragButton_ == Qt::MiddleButton) {
    drag_ = dragBySteps(start, [this](QPointF step) { view_.origin += step; });
  } else {
    workspace_.scene.beginGesture();
    drag_ = drags_.press(start, event->modifiers());
  }
  update();
}

void GraphPane::mouseMoveEvent(QMouseEvent* event) {
  if (drag_) {
    drag_.moveTo(event->position());
    return update();
  }
  const Hit hover = view_.hit(event->position());
  if (std::exchange(view_.hover, hover) != hover) update();
}

void GraphPane::mouseReleaseEvent(QMouseEvent* event) {
  if (event->button() != dragButton_) return;
  drag_.finishAt(event->position());
  workspace_.scene.endGesture();
  endDrag();
}

void GraphPane::endDrag() {
  dragButton_ = Qt::NoButton;
  view_.clearDrag();
  update();
}

void GraphPane::mouseDoubleClickEvent(QMouseEvent* event) {
  const Hit hit = event->button() == Qt::LeftButton ? view_.hit(event->position()) : Hit();
  if (hit.part == Hit::Part::Label) return rename();
  if (hit.part == Hit::Part::Body && view_.shapes.nodes[hit.item].subnet) {
    workspace_.scene.endGesture();
    return workspace_.scene.enter(std::string(view_.shapes.nodes[hit.item].name));
  }
  if (hit.part == Hit::Part::Note) return editNote(hit.item);
  mousePressEvent(event);
}

void GraphPane::wheelEvent(QWheelEvent* event) {
  framedAll_ = false;
  view_.zoomAbout(event->position(), std::exp(0.0012 * event->angleDelta().y()));
  update();
}

bool GraphPane::event(QEvent* event) {
  if (event->type() != QEvent::ToolTip) return QWidget::event(event);
  const auto* help = static_cast<QHelpEvent*>(event);
  QToolTip::showText(help->globalPos(), wrapped(helpAt(help->pos())), this);
  return true;
}

QString GraphPane::helpAt(QPointF pixel) const {
  const Hit hit = view_.hit(pixel);
  if (!hit.onNode()) return {};
  const NodeShape& node = view_.shapes.nodes[hit.item];
  if (hit.part == Hit::Part::BypassFlag) return workspace_.actions["graph.bypass"]->toolTip();
  if (hit.part == Hit::Part::DisplayFlag) return workspace_.actions["graph.display"]->toolTip();
  if (hit.part == Hit::Part::Input || hit.part == Hit::Part::Output) {
    const PortShape& port = (hit.part == Hit::Part::Input ? node.inputs : node.outputs)[hit.port];
    return toQt((node.subnet ? port.node + ": " : "") + port.name + " (" + std::string(port.kind) +
                ")\n" + port.help)
        .trimmed();
  }
  QStringList lines;
  for (const Problem& problem : workspace_.activity.problems()) {
    if (problem.node == node.name || problem.node.starts_with(node.name + "/"))
      lines << toQt(problem.text());
  }
  const NodeType* type = workspace_.scene.registry().find(node.node->type);
  return lines.empty() && type ? firstSentence(type->help) : lines.join('\n');
}

void GraphPane::showMenu(QPointF pixel) {
  const Hit hit = view_.hit(pixel);
  std::vector<std::string_view> ids{"graph.add",  "graph.note",   "graph.backdrop",
                                    "edit.paste", "graph.layout", "graph.home"};
  if (hit.onNode()) {
    const std::string name = view_.shapes.nodes[hit.item].name;
    if (!workspace_.scene.isSelected(name)) workspace_.scene.select({name});
    ids = {"graph.display", "graph.bypass", "graph.rename", "edit.copy",      "edit.duplicate",
           "edit.delete",   "file.export",  "graph.merge",  "subnet.collapse"};
    if (view_.shapes.nodes[hit.item].subnet) {
      ids.insert(ids.end(), {"subnet.enter", "subnet.dissolve", "subnet.tool"});
    }
    if (breadcrumb_) ids.emplace_back("subnet.output");
  }
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  for (const std::string_view id : ids) menu->addAction(workspace_.actions[id]);
  menu->popup(mapToGlobal(pixel.toPoint()));
}

}  // namespace spindrift

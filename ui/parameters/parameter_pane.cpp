#include "ui/parameters/parameter_pane.h"

#include <QLabel>
#include <QMenu>
#include <QToolButton>
#include <QVBoxLayout>

#include "engine/core/text.h"
#include "engine/graph/edits.h"
#include "engine/graph/reference.h"
#include "engine/nodes/kinds.h"
#include "ui/graph/graph_edits.h"
#include "ui/look/label.h"
#include "ui/look/strings.h"
#include "ui/look/text_field.h"
#include "ui/look/theme.h"
#include "ui/parameters/param_row.h"
#include "ui/parameters/rose_plot.h"
#include "ui/state/review.h"
#include "ui/state/shown_part.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

QLabel* addLabel(QBoxLayout* layout, const QString& text, const char* role) {
  QLabel* label = makeLabel(text, role);
  label->setObjectName(role);
  layout->addWidget(label);
  return label;
}

QString describeReference(const Document& document, const Registry& registry,
                          const std::string& path) {
  const std::vector<std::string> overrides = overridesOf(document, registry, path);
  return toQt(document.subnets.at(path).reference->credit +
              (overrides.empty() ? "\nNo overrides" : "\nOverrides: " + join(overrides, "; ")));
}

QToolButton* makePresetsButton(OpenScene& scene, const std::string& node, const NodeType& type) {
  auto* button = new QToolButton;
  button->setObjectName("presets");
  button->setText("Presets");
  button->setFocusPolicy(Qt::NoFocus);
  button->setPopupMode(QToolButton::InstantPopup);
  button->setMenu(new QMenu(button));
  for (const Preset& preset : type.presets) {
    button->menu()->addAction(withoutMnemonics(toQt(preset.label)), [&scene, &preset, node] {
      scene.edit(toQt(preset.label), [&](const Document& document) {
        return applyPreset(document, scene.registry(), node, preset.name);
      });
    });
  }
  return button;
}

}  // namespace

ParameterPane::ParameterPane(Workspace& workspace) : workspace_(workspace) {
  setObjectName("parameters");
  setWidgetResizable(true);
  setFrameShape(NoFrame);
  setFocusPolicy(Qt::ClickFocus);
  workspace.actions.addPane(Scope::Parameters, this);
  workspace.actions.on("keys.parameter", this, [this] { keyUnderPointer(); });
  connect(&workspace.scene, &OpenScene::selectionChanged, this, &ParameterPane::follow);
  connect(&workspace.scene, &OpenScene::changed, this, &ParameterPane::follow);
  connect(&workspace.playhead, &Playhead::frameChanged, this, &ParameterPane::refresh);
  connect(&workspace.activity, &Activity::problemsChanged, this, &ParameterPane::refresh);
  connect(&workspace.inspection, &Inspection::inspectedChanged, this, &ParameterPane::refresh);
  connect(workspace.review.get(), &Review::findingsChanged, this, &ParameterPane::refresh);
  // Once the new rows have been laid out.
  connect(workspace.review.get(), &Review::revealed, this,
          [this] { QTimer::singleShot(0, this, &ParameterPane::revealBlame); });
  rebuild();
}

void ParameterPane::revealBlame() {
  for (ParamRow* row : rows_) {
    if (row->property("blamed").toBool()) ensureWidgetVisible(row);
  }
}

void ParameterPane::follow() {
  const OpenScene& scene = workspace_.scene;
  const Node* node = scene.document().find(scene.current());
  const auto subnet = scene.document().subnets.find(scene.current());
  const bool isSubnet = subnet != scene.document().subnets.end();
  const std::string_view box =
      isReference(scene.document(), scene.current()) ? kReferenceType : kSubnetType;
  const std::string type(node ? std::string_view(node->type) : isSubnet ? box : "");
  const auto promoted = isSubnet ? subnet->second.promoted : std::vector<Promotion>();
  const bool plotted = type != kReferenceType && firstKind(scene.document(), scene.registry(),
                                                           scene.currentResult()) == kKindOf<Ocean>;
  if (scene.current() != node_ || type != type_ || promoted != promoted_ || plotted != plotted_ ||
      currentType(workspace_) != declared_) {
    declared_ = currentType(workspace_);
    node_ = scene.current();
    type_ = type;
    promoted_ = promoted;
    plotted_ = plotted;
    rebuild();
  }
  refresh();
}

void ParameterPane::rebuild() {
  rows_.clear();
  lastKeyed_ = nullptr;
  note_ = nullptr;
  // Later, because one of its own controls may have caused this.
  if (QWidget* old = takeWidget()) old->deleteLater();
  auto* sheet = new QWidget;
  auto* column = new QVBoxLayout(sheet);
  column->setContentsMargins(12, 10, 12, 10);
  column->setSpacing(4);
  if (node_.empty()) {
    addLabel(column, "Select a node to see its parameters.", "dim")->setAlignment(Qt::AlignCenter);
    return setWidget(sheet);
  }

  const NodeType* type = workspace_.scene.registry().find(type_);
  addHeader(column, type);
  addRows(column);
  if (workspace_.scene.document().find(node_)) addNoteField(column);
  column->addStretch(1);
  setWidget(sheet);
}

void ParameterPane::addRows(QVBoxLayout* column) {
  std::string heading;
  for (const ParamRef& param : paramsOf(workspace_, node_)) {
    const auto promotion = std::ranges::find_if(promoted_, [&](const Promotion& each) {
      return each.node == param.node() && each.param == param.spec().name;
    });
    const bool own = promotion == promoted_.end();
    const std::string group = own ? param.spec().group : param.node().substr(node_.size() + 1);
    if (type_ != kReferenceType && std::exchange(heading, group) != group)
      addLabel(column, toQt(group), "heading");
    column->addWidget(rows_.emplace_back(
        new ParamRow(workspace_, param, node_, own ? param.spec().name : promotion->name)));
  }
}

void ParameterPane::addHeader(QVBoxLayout* column, const NodeType* type) {
  auto* icon = new QLabel;
  icon->setPixmap(nodeIcon(type_).pixmap(QSize(24, 24), devicePixelRatio()));
  auto* name = new TextField([&scene = workspace_.scene, node = node_](const QString& text) {
    std::vector<std::string> renamed{node};
    scene.edit("Rename", [&](const Document& document) {
      Addition addition = renameMember(document, node, text.trimmed().toStdString());
      renamed = addition.nodes;
      return addition.document;
    });
    scene.select(renamed);
  });
  name->setObjectName("name");
  const std::string level = levelHolding(workspace_.scene.document(), node_);
  name->present(toQt(node_.substr(level.empty() ? 0 : level.size() + 1)));
  auto* title = new QHBoxLayout;
  title->addWidget(icon);
  title->addWidget(name, 1);
  QLabel* typeName = addLabel(title, toQt(type_), "dim");
  typeName->setWordWrap(false);
  if (type && !type->presets.empty()) {
    title->addWidget(makePresetsButton(workspace_.scene, node_, *type));
  }
  column->addLayout(title);

  auto* summary = new QHBoxLayout;
  auto* words = new QVBoxLayout;
  summary->addLayout(words, 1);
  column->addLayout(summary);
  if (plotted_) summary->addWidget(new RosePlot(workspace_));

  const char* other = type_ == kSubnetType
                          ? "Nodes in one box. Double-click it to go inside, and right-click a "
                            "parameter there to promote it to this panel."
                          : "This version of Spindrift does not know this type of node. It is "
                            "kept as it is when the scene is saved.";
  QLabel* help = addLabel(words, type ? firstSentence(type->help) : other, "dim");
  if (type) help->setToolTip(wrapped(toQt(type->help)));
  facts_ = addLabel(words, "", "facts");
  problems_ = addLabel(column, "", "problems");
  for (QLabel* label : {facts_, problems_}) {
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
  }
}

void ParameterPane::addNoteField(QVBoxLayout* column) {
  note_ = new TextField([&scene = workspace_.scene, node = node_](const QString& text) {
    scene.edit("Edit note", [&](const Document& document) {
      return changeNode(document, node, [&](Node& changed) { changed.note = text.toStdString(); });
    });
  });
  note_->setPlaceholderText("A note, shown in the graph");
  column->addSpacing(8);
  column->addWidget(note_);
}

void ParameterPane::refresh() {
  const Node* node = workspace_.scene.document().find(node_);
  if (node ? node->type != type_ : !workspace_.scene.document().subnets.contains(node_)) return;
  if (node && note_) note_->present(toQt(node->note));

  std::vector<Problem> own = workspace_.activity.problems();
  std::erase_if(own, [&](const Problem& problem) {
    return problem.node != node_ && !problem.node.starts_with(node_ + "/");
  });
  QStringList lines;
  for (const Problem& problem : own) {
    const QString where = problem.param.empty() ? "" : labelOf(problem.param) + ": ";
    lines << (node ? where + toQt(problem.cause) : toQt(problem.text()));
  }
  problems_->setText(lines.join('\n'));
  problems_->setVisible(!own.empty());
  setStyleFlag(problems_, "error", hasError(own));

  const Inspected& inspected = workspace_.inspection.inspected();
  QStringList facts;
  for (const auto& [name, value] : inspected.facts) {
    facts << QString(toQt(name) + ' ' + toQt(value)).replace(' ', QChar::Nbsp);
  }
  // Its line stays while it is empty, so that the controls never jump under the pointer.
  facts_->setText(inspected.node == workspace_.scene.currentResult() && !facts.empty()
                      ? facts.join("    ")
                      : "–");

  if (const Document& document = workspace_.scene.document(); isReference(document, node_)) {
    facts_->setText(describeReference(document, workspace_.scene.registry(), node_));
  }

  const Finding* finding = workspace_.review->chosen();
  for (ParamRow* row : rows_) {
    setStyleFlag(row, "blamed",
                 finding && finding->node == row->param().node() &&
                     finding->param == row->param().spec().name);
    row->refresh(std::ranges::any_of(own, [&](const Problem& problem) {
      return problem.node == row->param().node() && problem.param == row->param().spec().name;
    }));
  }
}

void ParameterPane::keyUnderPointer() {
  for (ParamRow* row : rows_) {
    if (row->rect().contains(row->mapFromGlobal(workspace_.actions.pointer()))) lastKeyed_ = row;
  }
  if (lastKeyed_) lastKeyed_->param().addKey();
}

}  // namespace spindrift

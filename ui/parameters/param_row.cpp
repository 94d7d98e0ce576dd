#include "ui/parameters/param_row.h"

#include <QCheckBox>
#include <QColorDialog>
#include <QComboBox>
#include <QContextMenuEvent>
#include <QFileDialog>
#include <QHBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QToolButton>

#include <QPushButton>
#include "engine/graph/scripted.h"
#include "ui/graph/graph_edits.h"
#include "ui/look/strings.h"
#include "ui/look/theme.h"
#include "ui/parameters/number_field.h"
#include "ui/parameters/param_menu.h"
#include "ui/parameters/slider.h"
#include "ui/parameters/table_field.h"
#include "ui/parameters/wedge_command.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

constexpr int kLabelWidth = 112, kUnitWidth = 30, kLinkWidth = 130;

/// Scrolling the panel past it must not change it.
class SteadyComboBox : public QComboBox {
 protected:
  void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

/// "fetch_km" is "Fetch", since the unit is shown beside the field.
QString captionOf(const std::string& name, const ParamSpec& spec) {
  const std::string suffix = "_" + spec.unit;
  return labelOf(name).chopped(name.ends_with(suffix) ? suffix.size() : 0);
}

QString valueText(const ParamValue& value) {
  if (const auto* text = std::get_if<std::string>(&value)) return toQt(*text);
  if (const auto* on = std::get_if<bool>(&value)) return *on ? "on" : "off";
  QStringList numbers;
  for (const double number : componentsOf(value)) numbers << numberText(number);
  return numbers.join(", ");
}

QString helpText(const ParamRef& param) {
  const ParamSpec& spec = param.spec();
  QString text = toQt(param.node() + "." + spec.name + "\n") + wrapped(toQt(spec.help));
  if (const QString initial = valueText(spec.defaultValue); !initial.isEmpty()) {
    text += "\nDefault: " + initial + " " + toQt(spec.unit);
  }
  if (spec.hard.min > Range().min && spec.hard.max < Range().max) {
    text += "\nFrom " + numberText(spec.hard.min) + " to " + numberText(spec.hard.max);
  }
  return text;
}

/// A power of ten of which the slider's range holds some tens.
double stepFor(const ParamSpec& spec, bool whole) {
  const std::optional<Range> range = sliderRange(spec);
  if (whole || !range || !spec.soft || spec.type == ParamType::Vector) return whole ? 1 : 0.1;
  const double span = spec.logarithmic && range->min > 0 ? std::sqrt(range->min * range->max) * 4
                                                         : range->max - range->min;
  return std::pow(10, std::floor(std::log10(span / 40)));
}

}  // namespace

ParamRow::ParamRow(Workspace& workspace, ParamRef param, std::string owner, std::string name)
    : workspace_(workspace),
      param_(std::move(param)),
      owner_(std::move(owner)),
      name_(std::move(name)),
      row_(new QHBoxLayout(this)),
      label_(new QLabel(captionOf(name_, param_.spec()))),
      keyButton_(new QToolButton),
      linkButton_(new QToolButton) {
  const ParamSpec& spec = param_.spec();
  setObjectName("param:" + toQt(name_));
  setAttribute(Qt::WA_StyledBackground);
  setToolTip(helpText(param_));
  row_->setContentsMargins(0, 0, 0, 0);
  row_->setSpacing(4);
  label_->setFixedWidth(kLabelWidth);
  label_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  label_->setWordWrap(true);
  row_->addWidget(label_);

  keyButton_->setObjectName("key");
  keyButton_->setFixedSize(18, 20);
  keyButton_->setFocusPolicy(Qt::NoFocus);
  keyButton_->setToolTip("Add or remove a key on this frame");
  connect(keyButton_, &QToolButton::clicked, this, [this] { param_.toggleKey(); });
  row_->addWidget(keyButton_);
  keyButton_->setEnabled(spec.keyable());

  if (spec.keyable()) {
    addNumbers();
  } else if (spec.type == ParamType::Toggle) {
    addToggle();
  } else if (spec.type == ParamType::Choice) {
    addChoice();
  } else if (spec.handle == Handle::Paint || spec.handle == Handle::PaintGround) {
    addStrokes();
  } else if (std::get<std::string>(spec.defaultValue).ends_with('\n')) {
    addTable();  // Text that has rows by default is a table with that header.
  } else {
    addText();
  }
  linkButton_->setObjectName("link");
  linkButton_->setIcon(iconNamed("link"));
  linkButton_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  linkButton_->setMinimumWidth(kUnitWidth);
  linkButton_->setMaximumWidth(kLinkWidth);
  linkButton_->setFocusPolicy(Qt::NoFocus);
  row_->addWidget(linkButton_);
  connect(linkButton_, &QToolButton::clicked, this, [this] {
    if (const auto link = param_.setting().link) workspace_.scene.select({link->node});
  });
}

void ParamRow::addNumbers() {
  const ParamSpec& spec = param_.spec();
  const bool vector = spec.type == ParamType::Vector;
  const bool whole = spec.whole || spec.type == ParamType::Integer;
  for (size_t i = 0; i < componentsOf(spec.defaultValue).size(); ++i) {
    const auto set = [this, i](double number) {
      std::vector<double> components = param_.components();
      components.at(i) = number;
      param_.setComponents(std::move(components));
    };
    auto* field = new NumberField(
        workspace_.scene,
        {set, [this](double number) { return param_.allowed(number); }, stepFor(spec, whole), whole,
         [this] { param_.addKey(); }, [this] { param_.reset(); }});
    row_->addWidget(field, vector ? 1 : 0);
    if (!vector) field->setFixedWidth(68);
    fields_.push_back(field);
    presenters_.emplace_back(
        [field, i](const ParamValue& value) { field->presentNumber(componentsOf(value).at(i)); });
  }
  if (spec.handle == Handle::Color) return addSwatch();
  auto* unit = new QLabel(toQt(spec.unit));
  unit->setProperty("role", "dim");
  unit->setMinimumWidth(kUnitWidth);
  row_->addWidget(unit);
  if (vector) return;
  if (!sliderRange(spec)) return row_->addStretch(1);
  auto* slider = new Slider(workspace_.scene, param_);
  row_->addWidget(slider, 1);
  presenters_.emplace_back(
      [slider](const ParamValue& value) { slider->presentNumber(std::get<double>(value)); });
}

void ParamRow::addSwatch() {
  constexpr double kGamma = 2.2;
  auto* swatch = new QToolButton;
  swatch->setObjectName("swatch");
  swatch->setFixedSize(kUnitWidth, 20);
  swatch->setFocusPolicy(Qt::NoFocus);
  row_->addWidget(swatch);
  const auto shown = [](const std::vector<double>& linear) {
    const auto part = [&](int i) {
      return static_cast<float>(std::pow(std::clamp(linear[i], 0.0, 1.0), 1 / kGamma));
    };
    return QColor::fromRgbF(part(0), part(1), part(2));
  };
  presenters_.emplace_back([swatch, shown](const ParamValue& value) {
    const QString style = "background: " + shown(componentsOf(value)).name();
    if (swatch->styleSheet() != style) swatch->setStyleSheet(style);
  });
  connect(swatch, &QToolButton::clicked, this, [param = param_, shown, swatch] {
    const QColor chosen = QColorDialog::getColor(shown(param.components()), swatch->window());
    const auto linear = [&](double x) {
      return param.allowed(std::round(1000 * std::pow(x, kGamma)) / 1000);
    };
    if (chosen.isValid())
      param.setComponents({linear(chosen.redF()), linear(chosen.greenF()), linear(chosen.blueF())});
  });
}

void ParamRow::addToggle() {
  auto* box = new QCheckBox;
  box->setFocusPolicy(Qt::NoFocus);
  row_->addWidget(box, 1);
  connect(box, &QCheckBox::clicked, this, [this](bool on) { param_.setValue(on); });
  presenters_.emplace_back([box](const ParamValue& on) { box->setChecked(std::get<bool>(on)); });
}

void ParamRow::addChoice() {
  auto* box = new SteadyComboBox;
  box->setFocusPolicy(Qt::NoFocus);
  for (const std::string& choice : param_.spec().choices) box->addItem(toQt(choice));
  row_->addWidget(box, 1);
  fields_.push_back(box);
  connect(box, &QComboBox::activated, this,
          [this](int index) { param_.setValue(param_.spec().choices.at(index)); });
  presenters_.emplace_back(
      [box](const ParamValue& value) { box->setCurrentIndex(box->findText(valueText(value))); });
}

void ParamRow::addStrokes() {
  auto* count = new QLabel;
  auto* clear = new QPushButton("Clear");
  clear->setObjectName("clear");
  clear->setFocusPolicy(Qt::NoFocus);
  row_->addWidget(count, 1);
  row_->addWidget(clear);
  connect(clear, &QPushButton::clicked, this, [this] { param_.set("Clear", {std::string(), {}}); });
  presenters_.emplace_back([count](const ParamValue& value) {
    const qsizetype strokes = valueText(value).split(';', Qt::SkipEmptyParts).size();
    count->setText(strokes == 0 ? "None yet: paint in the viewport" : countText(strokes));
  });
}

void ParamRow::addTable() {
  auto* table = new TableField([this](const std::string& text) { param_.setValue(text); });
  label_->hide();
  keyButton_->hide();
  row_->addWidget(table, 1);
  presenters_.emplace_back(
      [table](const ParamValue& value) { table->present(std::get<std::string>(value)); });
}

void ParamRow::addText() {
  auto* field = new TextField([this](const QString& text) { param_.setValue(text.toStdString()); });
  row_->addWidget(field, 1);
  fields_.push_back(field);
  presenters_.emplace_back([field](const ParamValue& value) { field->present(valueText(value)); });
  if (param_.spec().type != ParamType::File) return;
  field->showsEnd = true;
  field->setPlaceholderText(toQt(param_.spec().filter).section(";;", 0, 0));
  auto* button = new QToolButton;
  button->setObjectName("browse");
  button->setIcon(iconNamed("folder"));
  button->setFocusPolicy(Qt::NoFocus);
  button->setToolTip("Choose a file");
  connect(button, &QToolButton::clicked, this, &ParamRow::browse);
  if (!param_.spec().library.empty()) {
    button->setPopupMode(QToolButton::InstantPopup);
    button->setMenu(new QMenu(button));
    button->setToolTip("Choose one that is built in, or a file");
    for (const std::string& name : builtInNames(param_.spec())) {
      button->menu()->addAction(withoutMnemonics(toQt(name)),
                                [param = param_, name] { param.setValue(name); });
    }
    button->menu()->addSeparator();
    button->menu()->addAction("File…", this, &ParamRow::browse);
  }
  row_->addWidget(button);
}

void ParamRow::browse() {
  const ParamRef param = param_;
  const Document document = workspace_.scene.document();
  const std::string& filter = param.spec().filter;
  const QString start = toQt((document.folder / toPath(valueText(param.value()))).native());
  const QString filters = toQt(filter + (filter.empty() ? "" : ";;") + "All files (*)");
  const FileRole role = param.spec().role;
  const QString file =
      role == FileRole::Read
          ? QFileDialog::getOpenFileName(window(), label_->text(), start, filters)
      : role == FileRole::Folder
          ? QFileDialog::getExistingDirectory(window(), label_->text(), start)
          : QFileDialog::getSaveFileName(window(), label_->text(), start, filters, nullptr,
                                         QFileDialog::DontConfirmOverwrite);
  if (!file.isEmpty()) param.setValue(pathInScene(document, toPath(file)));
}

void ParamRow::refresh(bool atFault) {
  const std::optional<ParamLink> link = param_.setting().link;
  // The link takes the slider's place, or the row would outgrow the pane.
  if (auto* slider = findChild<QWidget*>("slider")) slider->setVisible(!link);
  linkButton_->setVisible(link.has_value());
  if (link) {
    const QString source = toQt(link->node + "." + link->param);
    linkButton_->setText(withoutMnemonics(source));
    linkButton_->setToolTip("Follows " + source + " × " + numberText(link->scale) + " + " +
                            numberText(link->offset) +
                            ".\nClick to go there. Setting a value here breaks the link.");
  }
  const bool applies = param_.applies();
  const ParamValue value = param_.value();
  for (const auto& present : presenters_) present(value);

  const char* keyed = param_.setting().keys.empty() ? "none" : param_.keyedHere() ? "here" : "some";
  const char* state = atFault ? "fault" : applies ? "plain" : "dimmed";
  setStyleFlag(keyButton_, "keyed", keyed);
  setStyleFlag(label_, "state", state);
  setStyleFlag(label_, "changed", !param_.isDefault());
  for (QWidget* field : fields_) {
    setStyleFlag(field, "state", state);
    setStyleFlag(field, "keyed", keyed);
    setStyleFlag(field, "changed", !param_.isDefault());
  }
  setStyleFlag(this, "dimmed", !applies);
}

void ParamRow::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton && event->modifiers() == Qt::AltModifier) param_.addKey();
  if (event->button() == Qt::MiddleButton && event->modifiers() == Qt::ControlModifier) {
    param_.reset();
  }
}

void ParamRow::contextMenuEvent(QContextMenuEvent* event) {
  auto* menu = new QMenu(this);
  menu->setAttribute(Qt::WA_DeleteOnClose);
  menu->addAction("Reset to Default", [this] { param_.reset(); })->setEnabled(!param_.isDefault());
  if (param_.spec().keyable()) {
    menu->addAction(param_.keyedHere() ? "Remove Key" : "Add Key", [this] { param_.toggleKey(); });
    menu->addAction("Remove All Keys", [this] { param_.removeKeys(); })
        ->setEnabled(!param_.setting().keys.empty());
  }
  addWedgeCommand(*menu, workspace_, param_);
  addLinkCommands(*menu, workspace_.scene, param_);
  addPromotionCommands(*menu, workspace_.scene, param_, owner_, name_);
  menu->popup(event->globalPos());
}

}  // namespace spindrift

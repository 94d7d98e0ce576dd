#include "ui/inspector/spreadsheet.h"

#include <QHeaderView>
#include <QLabel>
#include <QTableView>
#include <QVBoxLayout>

#include "engine/geometry/mesh.h"
#include "engine/nodes/kinds.h"
#include "ui/look/strings.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

constexpr int kRowHeight = 20;

/// Cells are read from the mesh as they are drawn, so a million points cost no more than ten.
class PointTable : public QAbstractTableModel {
 public:
  using QAbstractTableModel::QAbstractTableModel;

  void setMesh(std::shared_ptr<const Mesh> mesh) {
    if (mesh == mesh_) return;
    beginResetModel();
    mesh_ = std::move(mesh);
    columns_.clear();
    if (mesh_) {
      addColumns("position", mesh_->positions);
      for (const Attribute& attribute : mesh_->attributes) {
        std::visit([&](const auto& values) { addColumns(attribute.name, values); },
                   attribute.values);
      }
    }
    endResetModel();
  }

  int rowCount(const QModelIndex&) const override {
    // A view measures its rows in an int of pixels.
    constexpr size_t kMostRows = std::numeric_limits<int>::max() / (2 * kRowHeight);
    return mesh_ ? static_cast<int>(std::min(mesh_->positions.size(), kMostRows)) : 0;
  }
  int columnCount(const QModelIndex&) const override { return static_cast<int>(columns_.size()); }

  QVariant data(const QModelIndex& cell, int role) const override {
    if (role == Qt::TextAlignmentRole) return (Qt::AlignRight | Qt::AlignVCenter).toInt();
    return role == Qt::DisplayRole ? columns_[cell.column()].text(cell.row()) : QVariant();
  }

  QVariant headerData(int section, Qt::Orientation orientation, int role) const override {
    if (role != Qt::DisplayRole) return {};
    return orientation == Qt::Horizontal ? columns_[section].name : QString::number(section);
  }

 private:
  struct Column {
    QString name;
    std::function<QString(size_t)> text;
  };

  template <class T>
  void addColumns(const std::string& name, const std::vector<T>& values) {
    if constexpr (std::is_arithmetic_v<T>) {
      columns_.push_back({toQt(name), [&values](size_t i) {
                            return QString::number(values[i], 'f', std::is_integral_v<T> ? 0 : 4);
                          }});
    } else {
      for (unsigned axis = 0; axis < T::dimensions(); ++axis) {
        columns_.push_back({toQt(name + "." + "xyz"[axis]), [&values, axis](size_t i) {
                              return QString::number(values[i][axis], 'f', 4);
                            }});
      }
    }
  }

  std::shared_ptr<const Mesh> mesh_;
  std::vector<Column> columns_;
};

class Spreadsheet : public QWidget {
 public:
  explicit Spreadsheet(Workspace& workspace) : inspection_(workspace.inspection) {
    auto* table = new QTableView;
    table->setObjectName("spreadsheet");
    table->setModel(points_);
    table->setAlternatingRowColors(true);
    table->setShowGrid(false);
    table->setSelectionBehavior(QAbstractItemView::SelectRows);
    table->horizontalHeader()->setDefaultSectionSize(84);
    table->verticalHeader()->setMinimumSectionSize(kRowHeight);
    table->verticalHeader()->setDefaultSectionSize(kRowHeight);
    table->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
    caption_->setProperty("role", "dim");
    caption_->setWordWrap(true);
    caption_->setContentsMargins(10, 6, 10, 0);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(0, 0, 0, 0);
    column->addWidget(caption_);
    column->addWidget(table);
    connect(&inspection_, &Inspection::inspectedChanged, this, &Spreadsheet::follow);
  }

 protected:
  // A pane behind another's tab is moved out of sight, not hidden, so only painting tells.
  void paintEvent(QPaintEvent*) override {
    if (behind_) post(this, [this] { follow(); });
  }

 private:
  void follow() {
    std::shared_ptr<const Mesh> mesh;
    for (const Value& output : inspection_.inspected().outputs) {
      if (!mesh && output.is<Mesh>()) mesh = output.as<Mesh>();
    }
    caption_->setText(mesh ? toQt(inspection_.inspected().node) + ": " +
                                 countText(mesh->positions.size()) + " points"
                           : "Select a node that gives a mesh, and stop playback.");
    // The header takes time over millions of rows, so not while nobody is looking.
    behind_ = visibleRegion().isEmpty();
    points_->setMesh(behind_ ? nullptr : mesh);
  }

  const Inspection& inspection_;
  PointTable* points_ = new PointTable(this);
  QLabel* caption_ = new QLabel;
  bool behind_ = true;
};

}  // namespace

QWidget* makeSpreadsheet(Workspace& workspace) { return new Spreadsheet(workspace); }

}  // namespace spindrift

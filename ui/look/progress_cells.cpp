#include "ui/look/progress_cells.h"

#include <QPainter>
#include <QStyledItemDelegate>

#include "ui/look/theme.h"

namespace spindrift {
namespace {

class ProgressCells : public QStyledItemDelegate {
 public:
  ProgressCells(int role, QObject* parent) : QStyledItemDelegate(parent), role_(role) {}

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    QStyledItemDelegate::paint(painter, option, index);
    const QVariant share = index.data(role_);
    if (!share.isValid()) return;
    const QRectF cell = option.rect;
    QRectF bar(cell.left() + 4, cell.center().y() - 3, cell.width() - 12, 6);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);
    painter->setBrush(colours::kRaised);
    painter->drawRoundedRect(bar, 3, 3);
    bar.setWidth(bar.width() * share.toDouble());
    painter->setBrush(colours::kKey);
    painter->drawRoundedRect(bar, 3, 3);
    painter->restore();
  }

 private:
  int role_;
};

}  // namespace

QAbstractItemDelegate* makeProgressCells(int role, QObject* parent) {
  return new ProgressCells(role, parent);
}

}  // namespace spindrift

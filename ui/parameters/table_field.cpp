#include "ui/parameters/table_field.h"

#include <QHeaderView>
#include <QKeyEvent>

#include "engine/io/csv_rows.h"
#include "ui/look/strings.h"

namespace spindrift {
namespace {

constexpr int kRowHeight = 22, kRowsInSight = 7;

QString quoted(QString cell) {
  return cell.contains(',') || cell.contains('"') || cell.contains('\n')
             ? '"' + cell.replace("\"", "\"\"") + '"'
             : cell;
}

}  // namespace

TableField::TableField(std::function<void(const std::string&)> commit)
    : commit_(std::move(commit)) {
  setObjectName("table");
  horizontalHeader()->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
  verticalHeader()->setDefaultSectionSize(kRowHeight);
  horizontalHeader()->setSectionResizeMode(QHeaderView::Stretch);
  setFixedHeight(kRowHeight * (kRowsInSight + 1) + 8);
  // Later, since the answer fills the table again.
  connect(
      this, &QTableWidget::cellChanged, this, [this] { commit_(text()); }, Qt::QueuedConnection);
}

void TableField::present(const std::string& text) {
  if (std::exchange(shown_, text) == text) return;
  // What has just been typed stays as it is, with the cell that is being typed in now.
  if (text != this->text()) fill(text);
  if (rowCount() == 0 || !cellsOf(rowCount() - 1).join("").isEmpty()) insertRow(rowCount());
  // Messages count the header as line 1.
  QStringList lines;
  for (int row = 0; row < rowCount(); ++row) lines << QString::number(row + 2);
  setVerticalHeaderLabels(lines);
}

void TableField::fill(const std::string& text) {
  const std::string_view header = std::string_view(text).substr(0, text.find('\n'));
  const size_t mark = header.find_first_of(",;\t");
  CsvRowReader reader(text, mark == std::string_view::npos ? ',' : header[mark]);
  QStringList labels;
  for (const std::string& cell : reader.next().value_or(CsvRow()).cells) labels << toQt(cell);
  const QSignalBlocker quiet(this);
  clearContents();
  setColumnCount(static_cast<int>(labels.size()));
  setHorizontalHeaderLabels(labels);
  int count = 0;
  for (; const std::optional<CsvRow> row = reader.next(); ++count) {
    setRowCount(std::max(rowCount(), count + 1));
    for (int i = 0; i < std::min<ptrdiff_t>(columnCount(), std::ssize(row->cells)); ++i)
      setItem(count, i, new QTableWidgetItem(toQt(row->cells[i])));
  }
  setRowCount(count + 1);
}

void TableField::keyPressEvent(QKeyEvent* event) {
  if (event->key() != Qt::Key_Delete) return QTableWidget::keyPressEvent(event);
  for (QTableWidgetItem* cell : selectedItems()) cell->setText("");
}

QStringList TableField::cellsOf(int row) const {
  QStringList cells;
  for (int i = 0; i < columnCount(); ++i)
    cells << (item(row, i) ? quoted(item(row, i)->text().trimmed()) : "");
  return cells;
}

std::string TableField::text() const {
  QStringList header;
  for (int i = 0; i < columnCount(); ++i) header << quoted(horizontalHeaderItem(i)->text());
  QString all = header.join(',') + '\n';
  for (int row = 0; row < rowCount(); ++row) {
    const QStringList cells = cellsOf(row);
    if (!cells.join("").isEmpty()) all += cells.join(',') + '\n';
  }
  return all.toStdString();
}

}  // namespace spindrift

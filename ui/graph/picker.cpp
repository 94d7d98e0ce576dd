#include "ui/graph/picker.h"

#include <QCoreApplication>
#include <QKeyEvent>
#include <QLineEdit>
#include <QListWidget>
#include <QPainter>
#include <QScreen>
#include <QStyledItemDelegate>
#include <QVBoxLayout>

#include "ui/look/theme.h"

namespace spindrift {
namespace {

constexpr int kDetailRole = Qt::UserRole;
constexpr int kWidth = 380, kRowHeight = 39, kMostRows = 9;

class ChoiceDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  QSize sizeHint(const QStyleOptionViewItem&, const QModelIndex&) const override {
    return {0, kRowHeight};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option,
             const QModelIndex& index) const override {
    const bool selected = option.state.testFlag(QStyle::State_Selected);
    if (selected) painter->fillRect(option.rect, option.palette.highlight());
    index.data(Qt::DecorationRole)
        .value<QIcon>()
        .paint(painter, {option.rect.topLeft() + QPoint(8, 9), QSize(20, 20)});
    const QRect words = option.rect.adjusted(38, 3, -6, -4);
    painter->setPen(colours::kText);
    painter->drawText(words, Qt::AlignTop, index.data().toString());
    painter->setPen(selected ? colours::kText : colours::kDim);
    painter->drawText(words, Qt::AlignBottom,
                      option.fontMetrics.elidedText(index.data(kDetailRole).toString(),
                                                    Qt::ElideRight, words.width()));
  }
};

class Picker : public QFrame {
 public:
  Picker(QWidget* parent, const QString& prompt, std::vector<Choice> choices,
         std::function<void(const QString&)> chosen)
      : QFrame(parent, Qt::Popup), choices_(std::move(choices)), chosen_(std::move(chosen)) {
    setObjectName("picker");
    setAttribute(Qt::WA_DeleteOnClose);
    auto* column = new QVBoxLayout(this);
    column->setContentsMargins(6, 6, 6, 6);
    column->setSizeConstraint(QLayout::SetFixedSize);
    column->addWidget(query_);
    column->addWidget(list_);
    query_->setPlaceholderText(prompt);
    query_->installEventFilter(this);
    query_->setFocus();
    list_->setItemDelegate(new ChoiceDelegate(list_));
    list_->setFocusPolicy(Qt::NoFocus);
    connect(query_, &QLineEdit::textChanged, this, &Picker::narrow);
    connect(list_, &QListWidget::itemClicked, this, &Picker::choose);
    narrow();
  }

 protected:
  bool eventFilter(QObject*, QEvent* event) override {
    if (event->type() != QEvent::KeyPress) return false;
    switch (static_cast<QKeyEvent*>(event)->key()) {
      case Qt::Key_Up:
      case Qt::Key_Down:
      case Qt::Key_PageUp:
      case Qt::Key_PageDown:
        QCoreApplication::sendEvent(list_, event);
        return true;
      case Qt::Key_Return:
      case Qt::Key_Enter:
        choose(list_->currentItem());
        return true;
      case Qt::Key_Tab:
        close();
        return true;
      default:
        return false;
    }
  }

 private:
  void narrow() {
    const QString query = query_->text().trimmed();
    std::vector<std::pair<int, const Choice*>> matches;
    for (const Choice& choice : choices_) {
      if (const auto score = fuzzyScore(query, choice.name)) {
        matches.emplace_back(*score, &choice);
      } else if (choice.detail.contains(query, Qt::CaseInsensitive)) {
        matches.emplace_back(0, &choice);
      }
    }
    std::ranges::stable_sort(matches, [](auto a, auto b) { return a.first > b.first; });
    list_->clear();
    for (const auto& [score, choice] : matches) {
      (new QListWidgetItem(choice->icon, choice->name, list_))
          ->setData(kDetailRole, choice->detail);
    }
    list_->setCurrentRow(0);
    list_->setFixedSize(kWidth, kRowHeight * std::min(list_->count(), kMostRows));
  }

  void choose(const QListWidgetItem* item) {
    if (!item) return;
    close();
    chosen_(item->text());
  }

  std::vector<Choice> choices_;
  std::function<void(const QString&)> chosen_;
  QLineEdit* query_ = new QLineEdit(this);
  QListWidget* list_ = new QListWidget(this);
};

}  // namespace

std::optional<int> fuzzyScore(const QString& query, const QString& text) {
  const QString letters = query.toLower().remove(' '), within = text.toLower();
  if (letters.isEmpty()) return 0;
  std::optional<int> best;
  for (qsizetype start = within.indexOf(letters[0]); start >= 0;
       start = within.indexOf(letters[0], start + 1)) {
    int score = 0;
    qsizetype next = start;
    for (const QChar letter : letters) {
      const qsizetype at = within.indexOf(letter, next);
      if (at < 0) return best;
      score += 1 + (at == next ? 3 : 0) + (at == 0 || !within[at - 1].isLetter() ? 4 : 0);
      next = at + 1;
    }
    best = std::max(best.value_or(0),
                    score + (next == within.size() ? 1 : 0) + (letters == within ? 1 : 0));
  }
  return best;
}

void showPicker(QWidget* parent, QPoint screenPosition, const QString& prompt,
                std::vector<Choice> choices, std::function<void(const QString&)> chosen) {
  auto* picker = new Picker(parent, prompt, std::move(choices), std::move(chosen));
  const QRect room = parent->screen()->availableGeometry();
  picker->adjustSize();
  picker->move(std::min(screenPosition.x(), room.right() - picker->width()),
               std::min(screenPosition.y(), room.bottom() - picker->height()));
  picker->show();
}

}  // namespace spindrift

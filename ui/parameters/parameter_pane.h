// The current node's parameters, laid out from its declaration, under its read-out and problems.
#pragma once

#include <QScrollArea>
#include <string>
#include <vector>

class QLabel;
class QVBoxLayout;

namespace spindrift {

class ParamRow;
class TextField;
struct NodeType;
struct Workspace;

class ParameterPane : public QScrollArea {
 public:
  explicit ParameterPane(Workspace& workspace);

  QSize sizeHint() const override { return {440, 440}; }

 private:
  void follow();
  void rebuild();
  void addHeader(QVBoxLayout* column, const NodeType* type);
  void addNoteField(QVBoxLayout* column);
  void refresh();
  void keyUnderPointer();

  Workspace& workspace_;
  std::string node_, type_;  ///< what the controls were made for
  std::vector<ParamRow*> rows_;
  ParamRow* lastKeyed_ = nullptr;
  QLabel *problems_ = nullptr, *facts_ = nullptr;
  TextField* note_ = nullptr;
};

}  // namespace spindrift

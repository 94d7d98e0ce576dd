// The current node's parameters, laid out from its declaration, under its read-out and problems.
#pragma once

#include <QScrollArea>
#include <string>
#include <vector>

#include "engine/graph/document.h"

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
  void addRows(QVBoxLayout* column);
  void addNoteField(QVBoxLayout* column);
  void refresh();
  void revealBlame();
  void keyUnderPointer();

  Workspace& workspace_;
  // What the controls were made for.
  std::string node_, type_;
  std::vector<Promotion> promoted_;
  bool plotted_ = false;
  const NodeType* declared_ = nullptr;  ///< which changes with a script's parameters

  std::vector<ParamRow*> rows_;
  ParamRow* lastKeyed_ = nullptr;
  QLabel *problems_ = nullptr, *facts_ = nullptr;
  TextField* note_ = nullptr;
};

}  // namespace spindrift

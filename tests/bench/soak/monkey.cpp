#include "tests/bench/soak/monkey.h"

#include <fmt/core.h>

#include <QAction>

#include "engine/graph/edits.h"
#include "ui/graph/graph_pane.h"
#include "ui/viewport/viewport.h"

namespace spindrift::bench {

using test::Driver;

double Monkey::between(double low, double high) {
  return std::uniform_real_distribution(low, high)(random_);
}

std::string Monkey::anyNode() {
  const auto& nodes = editor_.document().nodes;
  if (nodes.empty()) return "";
  return std::next(nodes.begin(), static_cast<ptrdiff_t>(below(nodes.size())))->first;
}

std::string Monkey::act() {
  Workspace& workspace = editor_.workspace;
  const size_t roll = below(100);
  if (roll < 30) return command();
  if (roll < 45) return pointer();
  if (roll < 65) return changeParam();
  if (roll < 70) return addNode();
  if (roll < 76) return wire();
  if (const std::string node = anyNode(); roll < 86 && !node.empty()) {
    workspace.scene.select({node});
    return "select " + node;
  }
  if (roll < 92) {
    workspace.playhead.setFrame(
        std::round(between(editor_.document().frames[0], editor_.document().frames[1])));
    return "scrub";
  }
  if (roll < 96) {
    workspace.scene.undo();
    return "undo";
  }
  workspace.viewer.setPaused(false);
  workspace.playhead.play(1);
  return "play";
}

std::string Monkey::command() {
  const ActionSpec& spec = actionTable()[below(actionTable().size())];
  // Saving would write over an example, and the rest end the run or leave it nothing to do.
  if (spec.id.starts_with("file.") || spec.id == "edit.select_all") return changeParam();
  editor_.workspace.actions[spec.id]->trigger();
  return std::string(spec.id);
}

std::string Monkey::pointer() {
  const bool inGraph = below(3) == 0;
  QWindow* screen = editor_.window.viewport().screenWindow();
  QWidget* graph = &editor_.window.graph();
  const auto spot = [&] {
    const QSize size = inGraph ? graph->size() : screen->size();
    const QPoint point(static_cast<int>(between(0, size.width())),
                       static_cast<int>(between(0, size.height())));
    return inGraph ? test::spotIn(graph, point) : test::Spot{screen, point};
  };
  const std::array<Qt::KeyboardModifiers, 4> held{Qt::NoModifier, Qt::AltModifier,
                                                  Qt::ShiftModifier, Qt::ControlModifier};
  const Qt::KeyboardModifiers modifiers = held[below(held.size())];
  const Qt::MouseButton button = below(4) == 0 ? Qt::MiddleButton : Qt::LeftButton;
  const test::Spot from = spot(), to = spot();
  below(2) == 0 ? Driver::click(from, modifiers, button)
                : Driver::drag(from, to, modifiers, button);
  return inGraph ? "mouse in the graph" : "mouse in the viewport";
}

std::string Monkey::changeParam() {
  OpenScene& scene = editor_.workspace.scene;
  const std::string name = anyNode();
  const NodeType* type =
      name.empty() ? nullptr : scene.registry().find(scene.document().at(name).type);
  if (!type || type->params.empty()) return addNode();
  const ParamSpec& spec = type->params[below(type->params.size())];
  const Range range =
      spec.soft.value_or(Range{std::max(spec.hard.min, -100.0), std::min(spec.hard.max, 100.0)});
  const auto number = [&] {
    const double x = between(range.min, std::max(range.min, range.max));
    return spec.type == ParamType::Integer || spec.whole ? std::round(x) : x;
  };
  Param setting = type->setting(scene.document().at(name), spec.name);
  ParamValue value = spec.defaultValue;
  if (auto* toggle = std::get_if<bool>(&value)) *toggle = below(2) == 0;
  if (auto* scalar = std::get_if<double>(&value)) *scalar = number();
  if (auto* vector = std::get_if<std::vector<double>>(&value))
    std::ranges::generate(*vector, number);
  if (!spec.choices.empty()) value = spec.choices[below(spec.choices.size())];
  const bool keys = spec.keyable() && below(5) == 0;
  scene.edit("Set", [&](const Document& document) {
    return setParam(
        document, scene.registry(), name, spec.name,
        keys ? setting.withKey(editor_.workspace.playhead.frame(), value) : Param{value});
  });
  return fmt::format("set {}.{}", name, spec.name);
}

std::string Monkey::addNode() {
  OpenScene& scene = editor_.workspace.scene;
  const NodeType& type = scene.registry().types[below(scene.registry().types.size())];
  scene.edit("Add", [&](const Document& document) {
    return spindrift::addNode(document, freeName(document, "added"), {type.name});
  });
  return "add " + type.name;
}

std::string Monkey::wire() {
  OpenScene& scene = editor_.workspace.scene;
  const std::string name = anyNode();
  const NodeType* type =
      name.empty() ? nullptr : scene.registry().find(scene.document().at(name).type);
  if (!type || type->inputs.empty()) return addNode();
  const std::string& input = type->inputs[below(type->inputs.size())].name;
  // Most wires are refused for their kind, so several are tried.
  for (int tries = 0; tries < 12; ++tries) {
    const auto join = [&](const Document& document) {
      return connect(document, scene.registry(), {anyNode()}, name, input);
    };
    if (scene.edit("Wire", join)) break;
  }
  return fmt::format("wire {}.{}", name, input);
}

}  // namespace spindrift::bench

#include "ui/parameters/wedge_command.h"

#include <fmt/core.h>

#include <QInputDialog>
#include <QMenu>

#include "engine/core/text.h"
#include "engine/graph/scene_json.h"
#include "engine/graph/scripted.h"
#include "engine/pipeline/wedge.h"
#include "ui/look/strings.h"
#include "ui/state/workspace.h"

namespace spindrift {
namespace {

/// Four across the slider, or every choice, or else the present value to start from.
std::string likelyValues(const ParamRef& param) {
  const ParamSpec& spec = param.spec();
  if (spec.type == ParamType::Toggle) return "off, on";
  if (spec.type == ParamType::Choice) return join(spec.choices, ", ");
  if (!spec.library.empty()) return join(builtInNames(spec), ", ");
  const std::string now = valueToJson(param.value());
  if (spec.type != ParamType::Number && spec.type != ParamType::Integer) return now + ", " + now;
  const Range range = spec.soft.value_or(spec.hard);
  const double present = param.components().front();
  std::vector<std::string> values(4);
  for (int i = 0; i < 4; ++i) {
    const double value = spec.logarithmic && present > 0 ? std::ldexp(present, i - 2)
                                                         : std::lerp(range.min, range.max, i / 3.0);
    values[i] = fmt::format("{}", *parseNumber(fmt::format("{:.2g}", param.allowed(value))));
  }
  return join(values, ", ");
}

}  // namespace

void addWedgeCommand(QMenu& menu, Workspace& workspace, const ParamRef& param) {
  if (param.spec().handle == Handle::Paint || param.spec().handle == Handle::PaintGround) return;
  menu.addAction("Wedge…", [param, &workspace, window = menu.parentWidget()->window()] {
    const std::string address = param.node() + '.' + param.spec().name;
    const QString values =
        QInputDialog::getText(window, "Wedge", "Values to show side by side, or FROM:TO:COUNT",
                              QLineEdit::Normal, toQt(likelyValues(param)));
    if (values.trimmed().isEmpty()) return;
    try {
      const auto wedge = std::make_shared<Wedge>(parseWedge(address + '=' + values.toStdString()));
      wedgeDocuments(workspace.scene.document(), workspace.scene.registry(), *wedge);
      workspace.viewer.setWedge(wedge);
    } catch (const Error& error) {
      Q_EMIT workspace.scene.refused(toQt(error.what()));
    }
  });
}

}  // namespace spindrift

#include "ui/parameters/param_menu.h"

#include <QClipboard>
#include <QGuiApplication>
#include <QInputDialog>
#include <QMenu>

#include "engine/graph/edits.h"
#include "engine/graph/param_links.h"
#include "engine/graph/reference.h"
#include "engine/graph/subnets.h"
#include "ui/look/strings.h"
#include "ui/state/open_scene.h"

namespace spindrift {
namespace {

QAction* addEdit(QMenu& menu, OpenScene& scene, const QString& label, const OpenScene::Edit& edit) {
  return menu.addAction(withoutMnemonics(label),
                        [&scene, label, edit] { scene.edit(label, edit); });
}

std::optional<ParamLink> copiedParam(const Document& document) {
  const std::string address = QGuiApplication::clipboard()->text().trimmed().toStdString();
  const size_t dot = address.rfind('.');
  if (dot == std::string::npos || !document.find(address.substr(0, dot))) return std::nullopt;
  return ParamLink{address.substr(0, dot), address.substr(dot + 1)};
}

}  // namespace

void addLinkCommands(QMenu& menu, OpenScene& scene, const ParamRef& param) {
  const std::string &node = param.node(), &name = param.spec().name;
  menu.addSeparator();
  menu.addAction("Copy Parameter", [address = toQt(node + "." + name)] {
    QGuiApplication::clipboard()->setText(address);
  });
  const std::optional<ParamLink> source = copiedParam(scene.document());
  addEdit(menu, scene, "Paste as Link", [=, &scene](const Document& document) {
    return linkParam(document, scene.registry(), node, name, *source);
  })->setEnabled(source.has_value());
  addEdit(menu, scene, "Break Link", [=](const Document& document) {
    return unlinkParam(document, node, name);
  })->setEnabled(param.setting().link.has_value());
  if (const auto published = publishedSetting(scene.document(), scene.registry(), node, name)) {
    addEdit(menu, scene, "Revert to Published", [=, &scene](const Document& document) {
      return setParam(document, scene.registry(), node, name, *published);
    })->setEnabled(*published != param.setting());
  }
}

void addPromotionCommands(QMenu& menu, OpenScene& scene, const ParamRef& param,
                          const std::string& owner, const std::string& name) {
  const Promotion promotion{name, param.node(), param.spec().name};
  menu.addSeparator();
  if (const std::string level = levelHolding(scene.document(), owner); !level.empty()) {
    addEdit(menu, scene, "Promote to " + toQt(shortName(level)), [=, &scene](const Document& now) {
      return promote(now, scene.registry(), level, promotion);
    });
  }
  if (owner == param.node()) return;
  addEdit(menu, scene, "Remove from Panel",
          [=](const Document& document) { return demote(document, owner, name); });
  menu.addAction("Rename…", [=, &scene, window = menu.parentWidget()->window()] {
    const QString wanted = QInputDialog::getText(window, "Rename", "Its name on the panel",
                                                 QLineEdit::Normal, toQt(name));
    if (wanted.trimmed().isEmpty()) return;
    scene.edit("Rename", [&](const Document& document) {
      return promote(document, scene.registry(), owner,
                     {wanted.trimmed().toStdString(), promotion.node, promotion.param});
    });
  });
}

}  // namespace spindrift

// The commands of a parameter's context menu that tie it to other parameters and to subnetworks.
#pragma once

#include "ui/state/param_edits.h"

class QMenu;

namespace spindrift {

class OpenScene;

/// Copy, paste as a link, and break. The clipboard holds the address as text: "sea.wind_speed".
void addLinkCommands(QMenu& menu, OpenScene& scene, const ParamRef& param);

/// `owner` is the node whose panel it is on, or the subnetwork that promotes it as `name`.
void addPromotionCommands(QMenu& menu, OpenScene& scene, const ParamRef& param,
                          const std::string& owner, const std::string& name);

}  // namespace spindrift

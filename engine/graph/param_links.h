// Parameters that follow others. A follower holds its own copy of the setting, which every edit
// keeps in step, so the evaluator and the panels see only ordinary values and keys.
#pragma once

#include <functional>
#include <string_view>
#include <vector>

#include "engine/graph/document.h"
#include "engine/graph/registry.h"

namespace spindrift {

/// Makes a parameter follow another. Throws an Error if their types differ, or if it would close a
/// circle. A value that is, or later goes, out of the follower's range is held at the limit.
Document linkParam(Document document, const Registry& registry, std::string_view node,
                   std::string_view param, const ParamLink& source);

/// The parameter keeps the setting that it has.
Document unlinkParam(Document document, std::string_view node, std::string_view param);

// For edits and for reading scenes.

/// The setting that a link gives a parameter of `node`.
Param followed(const Document& document, const Registry& registry, std::string_view node,
               const ParamSpec& spec, const ParamLink& link);

/// With everything that follows the changed parameter, at any remove, brought into step.
Document withFollowersUpdated(Document document, const Registry& registry,
                              const ParamLink& changed);

/// Gives every link its setting. One that cannot be followed is broken, and added to `problems`.
void followLinks(Document& document, const Registry& registry, std::vector<Error>& problems);

/// Calls `change` on each link that there is.
void changeParamLinks(Document& document,
                      const std::function<void(std::optional<ParamLink>&)>& change);

}  // namespace spindrift

// Between a plant script's declarations and a node's parameters.
#pragma once

#include <optional>

#include "engine/graph/declare.h"
#include "engine/nodes/kinds.h"
#include "engine/vegetation/nursery.h"

namespace spindrift {

template <>
inline constexpr std::string_view kKindOf<Script> = "script";

/// As parameters under a heading.
std::vector<ParamSpec> specsOf(const Script& script, const std::string& heading);

/// For Declare::script().
ScriptParams declaredIn(const std::filesystem::path& path);

/// The options of the parameter that chooses a script, from a folder of the assets or by its path.
ParamOptions scriptOptions(std::string help, std::string library);

/// Reads and compiles the script of a node's parameter. Throws an Error unless it is of the kind
/// `wanted`, or with none, a plant type; or if its declarations do not suit the node.
std::shared_ptr<const Script> scriptFor(const Context& context, const std::filesystem::path& path,
                                        std::optional<ScriptKind> wanted, const NodeType& node);

Pass passOf(std::shared_ptr<const Script> script, const ScriptValues& values);

inline InputOptions optionalInput(std::string help) {
  return {.help = std::move(help), .optional = true};
}

}  // namespace spindrift

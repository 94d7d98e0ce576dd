// JSON, and parameters as JSON.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <string>
#include <string_view>

#include "engine/graph/node_type.h"

namespace spindrift {

/// Parses JSON with comments. An Error gives the line, and the node and parameter being read.
nlohmann::json parseSceneJson(std::string_view text);

/// A value, keys or a link, not yet validated or followed. Throws an Error if it is none.
Param paramFromJson(const nlohmann::json& json);

/// The same from the text of an assignment, which may also be a bare word or `1,2,3`.
Param paramFromText(const ParamSpec& spec, std::string_view text);

std::string paramToJson(const Param& param);
std::string valueToJson(const ParamValue& value);

/// A JSON string.
std::string jsonString(std::string_view text);

}  // namespace spindrift

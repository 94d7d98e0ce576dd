#include <fmt/core.h>

#include "engine/core/text.h"
#include "engine/graph/edits.h"
#include "engine/graph/input_files.h"
#include "engine/graph/param_links.h"
#include "engine/graph/reference.h"
#include "engine/graph/scene_file.h"
#include "engine/graph/scene_json.h"
#include "engine/graph/scripted.h"
#include "engine/graph/subnets.h"

namespace spindrift {
namespace {

/// Where the '=' is. Names and values may hold one too, so the first that follows a node's name
/// and a parameter is taken, or else the very first.
size_t findEquals(const Document& document, std::string_view assignment) {
  const size_t first = assignment.find('=');
  for (size_t at = first; at != std::string_view::npos; at = assignment.find('=', at + 1)) {
    const size_t dot = assignment.rfind('.', at);
    if (dot != std::string_view::npos && document.find(assignment.substr(0, dot))) return at;
  }
  return first;
}

void preferExistingFile(std::string& path, const Document& document) {
  const auto isIn = [&](const std::filesystem::path& folder) {
    std::error_code ignored;
    return std::filesystem::exists(inputPath(path, folder, document.frames[0]), ignored);
  };
  const std::filesystem::path here = std::filesystem::current_path();
  if (!path.empty() && !isIn(document.folder) && isIn(here)) path = here / path;
}

}  // namespace

Document applyAssignment(Document document, const Registry& registry, std::string_view assignment) {
  const size_t equals = findEquals(document, assignment), dot = assignment.rfind('.', equals);
  if (equals == std::string_view::npos || dot == std::string_view::npos) {
    throw Error(fmt::format("'{}' is not of the form node.param=VALUE", assignment));
  }
  const Promotion target = promotedParam(document, assignment.substr(0, dot),
                                         trim(assignment.substr(dot + 1, equals - dot - 1)));
  const std::string &node = target.node, &name = target.param;
  const Node& settings = document.at(node);
  if (name == "preset") {
    return applyPreset(std::move(document), registry, node, trim(assignment.substr(equals + 1)));
  }
  Param param;
  try {
    const ParamSpec& spec = typeOf(document, registry, settings).param(name);
    try {
      param = paramFromText(spec, assignment.substr(equals + 1));
      if (!param.link) param = validated(spec, param);
      if (!param.link && spec.type == ParamType::File && spec.role != FileRole::Written &&
          !builtInFile(spec, std::get<std::string>(param.value))) {
        preferExistingFile(std::get<std::string>(param.value), document);
      }
    } catch (const Error& error) {
      throw error.atParam(name);
    }
  } catch (const Error& error) {
    throw error.atNode(node);
  }
  if (param.link) return linkParam(std::move(document), registry, node, name, *param.link);
  return withReferencesFollowed(
      setParam(std::move(document), registry, node, name, std::move(param)), registry);
}

}  // namespace spindrift

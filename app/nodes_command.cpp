#include <memory>
#include <nlohmann/json.hpp>

#include "app/command.h"
#include "app/node_reference.h"
#include "engine/graph/scripted.h"
#include "engine/nodes/node_list.h"
#include "engine/vegetation/script.h"

namespace spindrift {
namespace {

using Json = nlohmann::ordered_json;

struct Given {
  std::string type;
  bool json = false, markdown = false;
};

Json toJson(const ParamSpec& spec) {
  constexpr std::array kTypes{"toggle", "number", "integer", "vector", "choice", "text", "file"};
  Json json{
      {"name", spec.name},
      {"type", kTypes[static_cast<size_t>(spec.type)]},
      {"default", std::visit([](const auto& value) { return Json(value); }, spec.defaultValue)},
      {"unit", spec.unit},
      {"help", spec.help}};
  if (spec.type == ParamType::Choice) json["choices"] = spec.choices;
  if (spec.keyable()) {
    const Range soft = spec.soft.value_or(spec.hard);
    json["range"] = {spec.hard.min, spec.hard.max};
    json["soft_range"] = {soft.min, soft.max};
  }
  return json;
}

Json toJson(const NodeType& type) {
  Json json{{"type", type.name},
            {"help", type.help},
            {"inputs", Json::array()},
            {"params", Json::array()},
            {"outputs", Json::array()}};
  for (const InputSpec& input : type.inputs) {
    json["inputs"].push_back({{"name", input.name},
                              {"kind", input.kind},
                              {"list", input.list},
                              {"optional", input.optional},
                              {"help", input.help}});
  }
  for (const ParamSpec& spec : type.params) json["params"].push_back(toJson(spec));
  for (const OutputSpec& output : type.outputs) {
    json["outputs"].push_back({{"name", output.name}, {"kind", output.kind}});
  }
  return json;
}

/// A type of node, or the first that runs a script of this name or path, with the script's
/// parameters.
NodeType typeNamed(const Registry& registry, const std::string& name) {
  for (const NodeType& type : registry.types) {
    if (!type.script || registry.find(name)) continue;
    const ParamSpec& spec = type.param(type.script->param);
    if (!name.ends_with(".glsl") && !builtInFile(spec, name)) continue;
    const Node node{type.name, {{spec.name, {name}}}};
    const ScriptKind kind = readScript(scriptOf({}, type, node).value_or(name)).kind;
    if (spec.name != (isPlantType(kind)            ? "plant"
                      : kind == ScriptKind::Motion ? "motion"
                                                   : "script"))
      continue;
    NodeType scripted = typeOf({}, registry, node);
    std::ranges::find(scripted.params, spec.name, &ParamSpec::name)->defaultValue = name;
    return scripted;
  }
  return typeOf({}, registry, {name});
}

void run(const Given& given, Console& console) {
  const Registry& registry = builtInNodes();
  const bool all = given.type.empty();
  std::vector<NodeType> types;
  if (!all) types.push_back(typeNamed(registry, given.type));
  for (size_t i = 0; all && i < registry.types.size(); ++i)
    types.push_back(typeNamed(registry, registry.types[i].name));
  if (given.json) {
    Json list = Json::array();
    for (const NodeType& type : types) list.push_back(toJson(type));
    console.print((all ? Json{{"nodes", list}} : list.front()).dump(2) + '\n');
  } else if (given.markdown) {
    console.print(nodeMarkdown(types));
  } else {
    console.print(all ? nodeSummaries(types) : nodeText(types.front()));
  }
}

}  // namespace

Command nodesCommand() {
  const auto a = std::make_shared<Given>();
  return {"nodes",
          "Lists the types of node, or describes one.",
          {{"TYPE", "", "Such as ocean.spectrum; or a plant or a script, such as kelp.", &a->type},
           {"--json", "", "Prints the declarations as JSON.", &a->json},
           {"--markdown", "", "Prints the manual's page.", &a->markdown}},
          [a](Console& console) { run(*a, console); }};
}

}  // namespace spindrift

#include "engine/nodes/plants/script_params.h"

#include <fmt/core.h>

#include "engine/core/text.h"

namespace spindrift {
namespace {

/// A float holds whole numbers exactly up to about here.
constexpr double kLargest = 1e7;

ParamValue valueOf(const Uniform& uniform) {
  if (uniform.type == UniformType::Bool) return uniform.value.front() != 0;
  return uniform.value.size() == 1 ? ParamValue(uniform.value.front()) : uniform.value;
}

ParamSpec specOf(const ScriptParam& param) {
  ParamSpec spec{{.help = param.help, .unit = param.unit, .hard = {-kLargest, kLargest}},
                 param.name};
  spec.type = param.value.size() > 1            ? ParamType::Vector
              : param.type == UniformType::Bool ? ParamType::Toggle
              : param.type == UniformType::Int  ? ParamType::Integer
                                                : ParamType::Number;
  spec.defaultValue = valueOf(param);
  const double first = param.value.front();
  spec.soft = Range{std::min(2 * first, 0.0), std::max(2 * std::abs(first), 1.0)};
  if (param.range) {
    spec.soft = Range{param.range->first, param.range->second};
    spec.hard = {spec.soft->min,
                 param.openEnded ? std::max(kLargest, spec.soft->max) : spec.soft->max};
  }
  const std::string name = lowerCase(param.name);
  const bool isColor =
      name.find("color") != std::string::npos || name.find("colour") != std::string::npos;
  if (isColor && param.value.size() == 3) spec.handle = Handle::Color;
  return spec;
}

std::string roleOf(std::optional<ScriptKind> kind) {
  return !kind || isPlantType(*kind) ? "plant type" : std::string(kindName(*kind));
}

}  // namespace

std::vector<ParamSpec> specsOf(const Script& script, const std::string& heading) {
  std::vector<ParamSpec> specs;
  specs.reserve(script.params.size());
  for (const ScriptParam& param : script.params) specs.emplace_back(specOf(param)).group = heading;
  return specs;
}

ScriptParams declaredIn(const std::filesystem::path& path) {
  const Script script = readScript(path);
  ScriptParams declared{specsOf(script, path.filename())};
  for (const Uniform& each : script.defaults)
    declared.defaults.emplace_back(each.name, valueOf(each));
  return declared;
}

ParamOptions scriptOptions(std::string help, std::string library) {
  return {.help = std::move(help), .filter = "GLSL (*.glsl)", .library = std::move(library)};
}

std::shared_ptr<const Script> scriptFor(const Context& context, const std::filesystem::path& path,
                                        std::optional<ScriptKind> wanted, const NodeType& node) {
  auto script = context.load(path, loadScript);
  if (roleOf(wanted) != roleOf(script->kind)) {
    throw fileError(path, fmt::format("it is a {}, and {} runs a {}", roleOf(script->kind),
                                      node.name, roleOf(wanted)));
  }
  for (const ScriptParam& param : script->params) {
    if (!node.findParam(param.name)) continue;
    throw fileError(
        path, param.line,
        fmt::format("{} has a parameter '{}' already; choose another name", node.name, param.name));
  }
  for (const Uniform& each : script->defaults) {
    try {
      validated(node.param(each.name), {valueOf(each)});
    } catch (const Error& error) {
      throw fileError(path, fmt::format("#pragma default {}: {}", each.name, error.cause()));
    }
  }
  return script;
}

Pass passOf(std::shared_ptr<const Script> script, const ScriptValues& values) {
  Pass pass{std::move(script)};
  for (Uniform uniform : pass.script->params) {
    const auto found = values.find(uniform.name);
    // The file may have been saved again since its parameters were read.
    if (found != values.end() && found->second.index() == valueOf(uniform).index()) {
      if (const auto* on = std::get_if<bool>(&found->second)) uniform.value = {*on ? 1.0 : 0.0};
      if (const auto* number = std::get_if<double>(&found->second)) uniform.value = {*number};
      if (const auto* vector = std::get_if<std::vector<double>>(&found->second))
        uniform.value = *vector;
    }
    pass.uniforms.push_back(std::move(uniform));
  }
  return pass;
}

}  // namespace spindrift

#include "engine/vegetation/script_programs.h"

#include <fmt/core.h>

#include <array>

#include "engine/core/error.h"
#include "engine/core/text.h"

namespace spindrift {
namespace {

constexpr size_t kMostPrograms = 64, kMostComplaints = 3;
constexpr std::string_view kScript = "script";

/// The driver's errors, as `file:line: cause`.
Error complaintsIn(std::string_view log, const Script& script) {
  std::vector<std::string> own, others;
  for (std::string_view line : split(log, '\n')) {
    if (line.find("warning") != std::string_view::npos) continue;
    const size_t cause = line.find("error"), place = line.find(std::string(kScript) + ':');
    if (cause == std::string_view::npos) continue;
    const std::string_view words = trim(line.substr(line.find(':', cause) + 1));
    if (place == std::string_view::npos) {
      others.push_back(fmt::format("{}: {}", script.name, words));
      continue;
    }
    line.remove_prefix(place + kScript.size() + 1);
    const std::string_view number = line.substr(0, line.find_first_not_of("0123456789"));
    // One mistake sets off others on its line.
    const std::string prefix = fmt::format("{}:{}: ", script.name, number);
    if (own.empty() || !own.back().starts_with(prefix)) own.push_back(prefix + std::string(words));
  }
  if (own.empty() && !others.empty()) {
    own = {others.front() + "; check its functions' arguments, and that every brace is closed"};
  }
  if (own.empty()) return fileError(script.name, log);
  own.resize(std::min(own.size(), kMostComplaints));
  return Error(join(own, "; "));
}

}  // namespace

const Program& ScriptPrograms::pass(const Script& script, ScriptKind plants, bool flows) {
  constexpr std::array kFeatures{"CURVE", "HIERARCHY", "INSTANCE", "MESH"};
  const std::string_view runner = script.kind == ScriptKind::Motion     ? "plants/move.glsl"
                                  : script.kind == ScriptKind::Modifier ? "plants/modify.glsl"
                                                                        : "plants/grow.glsl";
  return get(script, runner,
             kFeatures.at(static_cast<size_t>(plants)) + std::string(flows ? " FLOWS" : ""));
}

const Program& ScriptPrograms::model(const Script& script) {
  return get(script, "plants/model.glsl", "");
}

const Program& ScriptPrograms::get(const Script& script, std::string_view runner,
                                   std::string features) {
  if (script.defines("prepare")) features += " PREPARES";
  const Key key = Hasher().add(script.key).add(runner).add(features).key();
  if (const auto found = compiled_.find(key); found != compiled_.end()) return found->second;
  if (compiled_.size() >= kMostPrograms) compiled_.clear();

  const std::string_view library = script.kind == ScriptKind::Motion ? "plants/motion_library.glsl"
                                   : script.kind == ScriptKind::Modifier
                                       ? "plants/modifier_library.glsl"
                                       : "plants/library.glsl";
  const std::string stage =
      fmt::format("#version 450\n#include \"{}\"\n#include \"{}\"\n#include \"{}\"\n", library,
                  kScript, runner);
  std::vector<ShaderFile> files{{"pass.comp", stage}, {kScript, script.text}};
  files.insert(files.end(), embeddedShaders().begin(), embeddedShaders().end());
  try {
    return compiled_.emplace(key, Program({"pass.comp"}, files, features)).first->second;
  } catch (const Error& error) {
    if (error.cause().starts_with(kScript)) {
      throw Error(script.name + error.cause().substr(kScript.size()) + "; a script is one file");
    }
    throw complaintsIn(error.cause(), script);
  }
}

void setUniforms(const Program& program, std::span<const Uniform> uniforms) {
  for (const auto& [name, type, value] : uniforms) {
    if (value.size() == 3) {
      program.set(name.c_str(), Vec3f(Vec3d(value[0], value[1], value[2])));
    } else if (value.size() == 2) {
      program.set(name.c_str(), Vec2f(Vec2d(value[0], value[1])));
    } else if (type == UniformType::Float) {
      program.set(name.c_str(), static_cast<float>(value[0]));
    } else {
      program.set(name.c_str(), static_cast<int>(value[0]));
    }
  }
}

}  // namespace spindrift

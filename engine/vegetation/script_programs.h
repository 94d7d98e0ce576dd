// Scripts compiled within the shaders that run them, under shaders/plants/.
#pragma once

#include <map>

#include "engine/gpu/program.h"
#include "engine/vegetation/script.h"

namespace spindrift {

/// It lives and dies with one context current. A program is good until the next call.
class ScriptPrograms {
 public:
  /// The pass that runs a script on plants of a kind. Throws an Error that gives the script's file
  /// and the line of each mistake. Without `flows`, a motion is spared the work of real water.
  const Program& pass(const Script& script, ScriptKind plants, bool flows = false);

  /// The program that runs a plant type's `model`.
  const Program& model(const Script& script);

 private:
  const Program& get(const Script& script, std::string_view runner, std::string features);

  std::map<Key, Program> compiled_;
};

void setUniforms(const Program& program, std::span<const Uniform> uniforms);

}  // namespace spindrift

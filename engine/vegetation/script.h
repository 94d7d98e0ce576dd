// A GLSL file that shapes, modifies or moves plants, and what it declares. docs/plant-scripts.md
// is the reference.
#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/hash.h"

namespace spindrift {

enum class ScriptKind { Curve, Hierarchy, Instance, Mesh, Modifier, Motion };

/// As `#pragma kind` has it.
std::string_view kindName(ScriptKind kind);

inline bool isPlantType(ScriptKind kind) { return kind < ScriptKind::Modifier; }
inline bool hasElement(ScriptKind kind) {
  return kind == ScriptKind::Instance || kind == ScriptKind::Mesh;
}

enum class UniformType { Bool, Int, Float };

/// A value for a uniform. A vector has two or three numbers.
struct Uniform {
  std::string name;
  UniformType type = UniformType::Float;
  std::vector<double> value;
};

/// `uniform float height = 0.5;  // 0.1 to 2+ m. How tall.`
struct ScriptParam : Uniform {
  size_t line = 0;
  std::optional<std::pair<double, double>> range;
  bool openEnded = false;  ///< a value above the range may be typed
  std::string unit, help;
};

struct Script {
  std::string name;  ///< its path, for messages
  std::string text;
  Key key;           ///< of the text
  std::string help;  ///< its opening comment
  ScriptKind kind = ScriptKind::Curve;
  bool tube = false;  ///< round strands are drawn as tubes when they are near
  std::vector<ScriptParam> params;
  std::vector<Uniform> defaults;       ///< for its node's own parameters
  std::vector<std::string> functions;  ///< those that it defines

  bool defines(std::string_view function) const;
};

/// Throws an Error, with the line, if what it declares makes no sense. It compiles nothing.
Script parseScript(std::string_view text, const std::filesystem::path& path);

Script readScript(const std::filesystem::path& path);

}  // namespace spindrift

// What Spindrift and its OpenUSD converter, app/usd, say to each other. Both programs compile this,
// so it uses the standard library alone. A message is its length and then its core/archive.h bytes.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace spindrift::usd {

/// The converter's first argument. It is raised with any change to this file.
inline constexpr const char* kProtocol = "--protocol=2";

/// The converter's descriptors: the socket for messages, and a file that holds large arrays.
inline constexpr int kSocket = 3, kArrays = 4;

// Writing: a layer, much as a .usda file spells it.

/// One value, or an array: texts, or numbers as USD lays them out in memory.
struct Data {
  std::vector<std::string> texts;
  std::string numbers;
  uint64_t offset = 0, size = 0;  ///< in place of `numbers`, where they lie in kArrays

  bool operator==(const Data&) const = default;
  auto fields() { return std::tie(texts, numbers, offset, size); }
};

struct Sample {
  double frame = 0;
  Data value;

  auto fields() { return std::tie(frame, value); }
};

struct Property {
  std::string name, type;  ///< "point3f[]", or "rel" for a relationship
  bool uniform = false, custom = false;
  std::string interpolation;
  std::vector<std::string> targets;  ///< of a relationship or a connection
  std::vector<Data> initial;         ///< its default value, if it has one
  std::vector<Sample> samples;

  auto fields() {
    return std::tie(name, type, uniform, custom, interpolation, targets, initial, samples);
  }
};

struct Prim {
  std::string path, type, kind, note;
  std::vector<std::string> schemas;
  std::vector<Property> properties;

  auto fields() { return std::tie(path, type, kind, note, schemas, properties); }
};

/// Value clips on the default prim. Each holds from its frame until the next one's.
struct Clips {
  std::vector<std::string> files;
  std::vector<double> frames;
  std::string manifest;

  auto fields() { return std::tie(files, frames, manifest); }
};

/// In metres, with Y up and a time code for each frame. Its first prim is the default one.
struct Layer {
  std::string path;
  double fps = 24, first = 1, last = 1;
  std::vector<Prim> prims;  ///< parents first
  std::vector<std::string> subLayers;
  Clips clips;
  /// Layers whose prims and properties are added, without their time samples.
  std::vector<std::string> outlineOf;
  bool isManifest = false;  ///< it takes only the attributes that have samples there
  /// A layer may come in instalments, each of which adds properties to those before.
  bool isFirst = true, isLast = true;

  auto fields() {
    return std::tie(path, fps, first, last, prims, subLayers, clips, outlineOf, isManifest, isFirst,
                    isLast);
  }
};

// Reading: a composed stage, in its own units.

enum class Kind : uint8_t { Mesh, Curves, Points, Camera };

using Matrix = std::array<double, 16>;  ///< by rows, for row vectors

struct Entry {
  std::string path;
  Kind kind = Kind::Mesh;
  bool moves = false;

  auto fields() { return std::tie(path, kind, moves); }
};

struct Outline {
  double metresPerUnit = 0.01;
  bool zUp = false;
  double start = 0, end = 0;   ///< seconds: the first and last keys
  std::vector<Entry> entries;  ///< what a final render could show, and the cameras
  std::vector<std::string> warnings;

  auto fields() { return std::tie(metresPerUnit, zUp, start, end, entries, warnings); }
};

enum class Interpolation : uint8_t { Constant, Uniform, Varying, Vertex, FaceVarying };

/// Widths, normals, velocities and ids come as primvars of those names.
struct Primvar {
  std::string name;
  Interpolation interpolation = Interpolation::Vertex;
  uint32_t components = 1;  ///< of `reals`
  std::vector<float> reals;
  std::vector<int32_t> integers;  ///< in their place

  auto fields() { return std::tie(name, interpolation, components, reals, integers); }
};

/// One prim at one time.
struct Shape {
  std::string path;
  std::vector<Matrix> placements;  ///< to the world; an instancer's prototype has many
  std::vector<float> points;       ///< x, y and z of each, skinned
  /// Equal for points that lie together at all times. It is empty if that is not known.
  std::vector<uint64_t> identities;
  std::vector<int32_t> counts;  ///< of each face's corners, or each curve's control points
  std::vector<int32_t> corners, holes;
  bool leftHanded = false;
  std::string basis, wrap;  ///< of curves: "linear", "nurbs" or a cubic basis
  std::vector<int32_t> orders;
  std::vector<double> knots;
  std::vector<Primvar> primvars;
  double fov = 0, aspect = 0;  ///< of a camera: horizontal degrees, and width over height

  auto fields() {
    return std::tie(path, placements, points, identities, counts, corners, holes, leftHanded, basis,
                    wrap, orders, knots, primvars, fov, aspect);
  }
};

/// Answered with the paths of the other layers that the stage uses, missing ones included.
struct AskFiles {
  std::string path;

  auto fields() { return std::tie(path); }
};

/// Answered with an Outline.
struct AskOutline {
  std::string path;

  auto fields() { return std::tie(path); }
};

/// Answered with the Shapes of one kind that are visible, at or under a prim.
struct AskShapes {
  std::string path, prim;
  Kind kind = Kind::Mesh;
  double seconds = 0;
  /// Gives only what velocities are taken from: placements, and points that have no velocities.
  bool motionOnly = false;

  auto fields() { return std::tie(path, prim, kind, seconds, motionOnly); }
};

using Question = std::variant<Layer, AskFiles, AskOutline, AskShapes>;

struct Failure {
  std::string cause;

  auto fields() { return std::tie(cause); }
};

struct Written {};

using Answer =
    std::variant<Failure, Written, std::vector<std::string>, Outline, std::vector<Shape>>;

}  // namespace spindrift::usd

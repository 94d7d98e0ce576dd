// What is known about a type of node. The panel, the Tab menu, the file format, validation, the
// key and the reference page all derive from this. Write one with declare.h.
#pragma once

#include <filesystem>
#include <functional>
#include <limits>
#include <optional>
#include <string>
#include <vector>

#include "engine/core/progress.h"
#include "engine/graph/document.h"
#include "engine/graph/time_span.h"
#include "engine/graph/value.h"

namespace spindrift {

enum class ParamType { Toggle, Number, Integer, Vector, Choice, Text, File };

/// Both ends are included.
struct Range {
  double min = -std::numeric_limits<double>::max(), max = std::numeric_limits<double>::max();
};

/// What a viewport handle for a parameter would edit.
enum class Handle {
  None,
  Position,
  Size,
  Radius,
  Direction,
  /// A place (x, z) on the water. Dragging it also sets the node's `crest_frame` to the playhead.
  Crest,
  /// Text that holds strokes, as in ocean/paint.h, which a brush adds to.
  Paint,
  /// The same for strokes on a ground of any shape, as in vegetation/ground_paint.h.
  PaintGround,
  Color,  ///< linear RGB, which the panel shows as a swatch
};

/// A parameter matters only while a choice or toggle has one of these values ("true", "false").
struct Condition {
  std::string param;
  std::vector<std::string> values;
};

/// When a simulation reads a parameter or an input. Other nodes ignore it.
enum class FoldUse {
  Throughout,
  AtStart,   ///< the state depends on it as it is on the scene's first frame alone
  InOutput,  ///< no state depends on it, so changing it simulates nothing again
};

enum class FileRole {
  Read,     ///< it counts by its content
  Written,  ///< it counts by its name, and stays relative to the scene wherever that is saved
  Folder,   ///< it counts by its name
};

/// The kind of an input that takes a wire of any kind.
inline constexpr std::string_view kAnyKind = "any";

/// The part of a parameter's declaration that does not follow from its C++ type.
struct ParamOptions {
  std::string help;
  std::string unit;
  std::optional<Range> soft;  ///< the slider's; by default the hard range
  Range hard;                 ///< anything outside is an error
  bool logarithmic = false;   ///< the slider's scale
  Handle handle = Handle::None;
  std::vector<Condition> when;  ///< all must hold, or the panel dims it
  TimeSpan span;                ///< for a Curve member
  std::string filter;           ///< for a file: "OpenVDB (*.vdb)"
  bool optional = false;        ///< for a file: the node works with none chosen
  /// For a file: others that the node reads beside it if they exist, and so are part of its key.
  std::function<std::vector<std::filesystem::path>(const std::filesystem::path&)> companions;
  FoldUse use = FoldUse::Throughout;
  /// For a file: a folder of the program's assets, whose scripts can be named in place of a path.
  std::string library;
  FileRole role = FileRole::Read;  ///< for a file
};

struct ParamSpec : ParamOptions {
  std::string name;
  ParamType type = ParamType::Number;
  ParamValue defaultValue;
  std::vector<std::string> choices;
  bool whole = false;     ///< for a vector: its components are integers
  bool sequence = false;  ///< for a file: the node reads the files of the frames on either side too
  std::string group;      ///< the heading that it is under in the panel

  bool keyable() const {
    return type == ParamType::Number || type == ParamType::Integer || type == ParamType::Vector;
  }
};

/// While a node's toggle is on, an input is taken as it is at the frame that a parameter gives.
struct InputLock {
  std::string toggle, frame;
};

struct InputOptions {
  std::string help;
  bool optional = false;
  TimeSpan span;  ///< for an Over<T> member
  FoldUse use = FoldUse::Throughout;
  std::optional<InputLock> lock;
  /// For a Posed<T> member: the parameter that gives the frame of the input's rest pose.
  std::string restFrame;
  /// With no wire, it takes the scene's first node that gives its kind, if there is one.
  bool shared = false;
};

struct InputSpec : InputOptions {
  std::string name;
  std::string_view kind;
  bool list = false;  ///< takes any number of wires, in order
};

struct OutputSpec {
  std::string name;
  std::string_view kind;
};

/// A file parameter that may name one file for each frame.
struct FileSequence {
  std::filesystem::path current;
  std::filesystem::path before, after;  ///< empty where there is none
  double fraction = 0;                  ///< of the way from `current` to `after`
  double interval = 0;                  ///< seconds between files; 0 for one file alone
};

/// An input as it is now, and as it is on its rest frame.
template <class T>
struct Posed {
  std::shared_ptr<const T> now, rest;
};

/// The values of the parameters that a node's script declares, by name.
using ScriptValues = std::map<std::string, ParamValue, std::less<>>;

/// What a node's function is told beside its parameters and inputs.
class Context {
 public:
  using Loader = std::function<Value(const std::filesystem::path&, std::string_view kind,
                                     const std::function<Value()>& read)>;

  Context(std::optional<double> time, std::optional<double> fps, Progress progress,
          Loader loader = {})
      : time_(time), fps_(fps), progress_(std::move(progress)), loader_(std::move(loader)) {}

  /// What `read` makes of a file that one of the node's parameters names. It is kept by the file's
  /// content, so that every frame and every node shares one reading.
  template <class T>
  std::shared_ptr<const T> load(const std::filesystem::path& path,
                                T (*read)(const std::filesystem::path&, const Progress&)) const {
    return loader_(path, kKindOf<T>, [&] { return makeValue(read(path, progress_)); })
        .template as<T>();
  }

  /// Seconds. Asserts unless the node declared that it uses time.
  double time() const {
    ensure(time_.has_value(), "a node that reads the time declares it");
    return *time_;
  }

  /// Asserts unless the node declared that it uses the frame rate.
  double fps() const {
    ensure(fps_.has_value(), "a node that reads the frame rate declares it");
    return *fps_;
  }

  const Progress& progress() const { return progress_; }

 private:
  std::optional<double> time_, fps_;
  Progress progress_;
  Loader loader_;
};

/// A node's parameters and inputs as the evaluator found them, in the order of its declaration.
struct Arguments {
  struct Setting {
    ParamValue value;  ///< a file's is its whole path
    Curve curve{0};
    FileSequence files;
    std::string_view name;
  };
  struct Wires {
    std::vector<Value> values;
    std::function<Value(double time)> over;
  };
  std::vector<Setting> params;
  std::vector<Wires> inputs;
};

/// One value for each declared output.
using Outputs = std::vector<Value>;

/// Which of a simulation's inputs are evaluated; see Interval in fold.h.
enum class FoldView { Settings, Throughout, Initial, Current };

/// A simulation's arguments over a stretch of time, in seconds.
struct FoldArguments {
  double from, to, sceneStart;
  std::function<Arguments(double time, FoldView)> at;
  std::function<Value(std::string_view kind, const std::function<Value()>& prepare)> prepared;
};

struct FoldOptions {
  std::string preRoll;  ///< the parameter that gives the seconds before the first frame, if any
  TimeSpan margin;      ///< how far outside an interval the functions read
};

/// A simulation's functions. Write them with fold.h.
struct FoldSpec : FoldOptions {
  Codec codec;  ///< for its state
  std::function<Value(const FoldArguments&, const Context&)> start;
  std::function<Value(const Value& state, const FoldArguments&, const Context&)> step;
  std::function<Outputs(const Value& state, const FoldArguments&, const Context&)> output;
};

/// Settings that an artist can take in one click. It leaves other parameters as they are.
struct Preset {
  std::string name;   ///< "beaufort-5"
  std::string label;  ///< "Beaufort 5: fresh breeze"
  std::vector<std::pair<std::string, ParamValue>> params;
};

/// What a script adds to its node.
struct ScriptParams {
  std::vector<ParamSpec> params;
  std::vector<std::pair<std::string, ParamValue>> defaults;  ///< for the node's own parameters
};

/// A file parameter whose file declares more parameters; see scripted.h.
struct ScriptSpec {
  /// `read` throws an Error if the file is no script.
  ScriptSpec(std::string paramName, ScriptParams (*read)(const std::filesystem::path&));

  std::string param;
  ScriptParams (*declare)(const std::filesystem::path&);
  std::shared_ptr<class ScriptedTypes> known;
};

struct NodeType {
  std::string name;  ///< "ocean.swell"
  std::string help;  ///< its first sentence is the summary
  int version = 1;   ///< raised when the same arguments come to give another result
  bool usesTime = false, usesFps = false;
  bool slow = false;  ///< its results go to the disk cache when a request says to keep them
  std::vector<Preset> presets;
  std::vector<ParamSpec> params;
  std::vector<InputSpec> inputs;
  std::vector<OutputSpec> outputs;
  std::function<Outputs(const Arguments&, const Context&)> compute;
  std::optional<FoldSpec> fold;                                      ///< in place of `compute`
  std::function<bool(const Arguments&, const Context&)> usesTimeIf;  ///< in place of `usesTime`

  std::optional<ScriptSpec> script;

  /// The parameter, or null.
  const ParamSpec* findParam(std::string_view paramName) const;

  /// These throw an Error that suggests the right name.
  const ParamSpec& param(std::string_view paramName) const;
  const InputSpec& input(std::string_view inputName) const;
  const OutputSpec& output(std::string_view outputName) const;

  /// The node's setting of a parameter, or the default.
  Param setting(const Node& node, std::string_view paramName) const;

  /// Whether the parameter's conditions hold on this node.
  bool applies(const Node& node, const ParamSpec& spec) const;
};

/// The setting in its canonical form (a choice's spelling, keys in order). Throws an Error if it
/// has the wrong type, is not finite or is outside the hard range.
Param validated(const ParamSpec& spec, Param param);

}  // namespace spindrift

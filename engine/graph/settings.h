// A node's parameters as its functions are given them, and the files that they name.
#pragma once

#include "engine/graph/document.h"
#include "engine/graph/frame_span.h"
#include "engine/graph/input_files.h"
#include "engine/graph/result_store.h"

namespace spindrift {

/// Serves one request.
class Settings {
 public:
  /// `asked` is the frame that the user asked for. For the sake of any other, as in a pre-roll, a
  /// file sequence holds its first and last files beyond the scene's range.
  Settings(const Document& document, double asked, FileHashes& hashes, ResultStore& store)
      : document_(document), asked_(asked), hashes_(hashes), store_(store) {}

  /// A parameter, which has been validated, at a frame.
  Arguments::Setting resolve(const ParamSpec& spec, const Param& param, double frame) const;

  /// All of a node's parameters, and no wires.
  Arguments resolveAll(const NodeType& type, const Node& node, double frame) const;

  /// Names the contents of the file, and of its companions.
  Key contents(const ParamSpec& spec, const std::filesystem::path& path) const;

  /// What a node's function is told, with the time if one is given. The arguments outlive it.
  Context context(const NodeType& type, const Arguments& arguments, std::optional<double> time,
                  const Progress& progress) const;

 private:
  FileSequence sequence(const std::string& pattern, double frame) const;
  std::filesystem::path file(const std::string& pattern, double frame) const;

  const Document& document_;
  double asked_;
  FileHashes& hashes_;
  ResultStore& store_;
};

/// An error that names one of the node's files belongs to the parameter that chose the file.
Error blameFile(const Error& error, const NodeType& type, const Arguments& arguments);

}  // namespace spindrift

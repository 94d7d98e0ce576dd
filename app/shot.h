// A scene as a command sees it: loaded, with --set applied, and with the frames to work on.
#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "app/command.h"
#include "engine/core/math.h"
#include "engine/graph/evaluator.h"

namespace spindrift {

struct ShotOptions {
  std::string scene, frames;
  std::vector<std::string> assignments;
  bool onePass = false;  ///< see CacheOptions
  bool skipUnbaked = false;

  Option skipUnbakedOption();

  /// None if --frames was not given. Throws a UsageError.
  std::vector<double> askedFrames() const;

  /// SCENE, the command's own options, then --frames and --set.
  std::vector<Option> around(std::vector<Option> own);
};

inline constexpr const char* kBoxForm = "X0,Y0,Z0,X1,Y1,Z1";

/// An option's two opposite corners. Throws a UsageError.
Box3d parseBox(std::string_view option, std::string_view text);

class Shot {
 public:
  /// Refuses a scene with any problem that --set did not mend.
  Shot(const ShotOptions& options, Console& console);

  const Document& document() const { return document_; }
  Evaluator& evaluator() { return evaluator_; }
  const std::vector<double>& frames() const { return frames_; }
  /// Those of --frames, if it was given.
  const std::vector<double>& askedFrames() const { return asked_; }

  /// Finds whatever is wrong with the nodes' settings and files on any frame, before there is any
  /// output. With --skip-unbaked it first leaves out the simulations that they would wait for.
  void check(const std::vector<std::string>& nodes);

  /// Calls `work` for each frame, or for one. An Error from it gains the scene's name.
  void eachFrame(const std::function<void(const Request&)>& work);
  void atFrame(double frame, const std::function<void(const Request&)>& work);

  /// Calls `write` for each frame with the path for that frame. Throws a UsageError first
  /// if several frames would go to one name.
  void writeEachFrame(
      const std::string& pattern,
      const std::function<void(const Request&, const std::filesystem::path&)>& write);

  /// Where a command that changes the scene saves it: at its -o, or with none, over itself.
  std::filesystem::path saveTarget(const std::string& output) const;

  /// A file there that a save would not have written, such as one with comments, is kept as ".bak".
  void save(const Document& changed, const std::filesystem::path& target);

 private:
  void leaveOutUnbaked(const std::vector<std::string>& nodes);

  std::string scene_;
  bool skipsUnbaked_;
  Console& console_;
  Document document_;
  std::vector<double> asked_, frames_;
  Evaluator evaluator_;
};

}  // namespace spindrift

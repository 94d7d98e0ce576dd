// Spindrift's engine, for other programs: find_package(Spindrift), link Spindrift::engine, and
// include <spindrift/scene.h>. This is the one header that is installed, and it keeps working in
// later releases. Metres, seconds and degrees; Y is up.
#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <span>
#include <string_view>
#include <vector>

namespace spindrift {

/// The top of the water over a point, with choppiness undone.
struct Water {
  double height = 0;                 ///< NaN where there is none
  std::array<double, 3> velocity{};  ///< m/s
};

/// Bad input throws a std::exception whose message names the node, the parameter and the cause.
/// Many threads may sample one scene, as long as none changes it.
class Scene {
 public:
  /// A .spin file, such as a published version's scene.spin.
  static Scene open(const std::filesystem::path& file);

  /// The text of one. Its paths start from the working folder.
  static Scene parse(std::string_view text);

  /// `node.param=VALUE`, as --set takes it.
  void set(std::string_view assignment);

  /// Samples an ocean, a surface or a simulation at points (x, z). Each call prepares the frame, so
  /// pass all of a frame's points at once.
  std::vector<Water> sample(std::string_view node, double frame,
                            std::span<const std::array<double, 2>> points) const;
  Water sample(std::string_view node, double frame, double x, double z) const;

 private:
  struct State;
  explicit Scene(std::shared_ptr<const State> state) : state_(std::move(state)) {}

  std::shared_ptr<const State> state_;
};

}  // namespace spindrift

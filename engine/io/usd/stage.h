// Meshes, curves, points and cameras from USD, composed and posed by OpenUSD itself.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>

#include "engine/core/progress.h"
#include "engine/geometry/model.h"
#include "engine/io/usd/converter.h"

namespace spindrift {

/// What to take from a stage, and when.
struct UsdQuery {
  usd::Kind kind = usd::Kind::Mesh;
  std::string prim;                    ///< a path, or a prim's own name; with none, the whole stage
  double time = 0;                     ///< seconds, which the stage's own rate makes time codes
  double rate = 1;                     ///< how fast that time runs, which scales velocities
  std::optional<Mat4d> worldFromFile;  ///< by default, by the stage's units and up axis
};

/// A stage's contents. It holds no geometry: each frame is read when it is asked for, by a
/// converter that keeps the stage open meanwhile. Safe to use from many threads. Every function
/// throws an Error that names the file.
class UsdStage {
 public:
  UsdStage(const std::filesystem::path& path, const Progress& progress);

  const usd::Outline& outline() const { return outline_; }
  FileSpace space() const;

  /// What a query's kind and prim find.
  std::vector<usd::Entry> entries(const UsdQuery& query) const;
  bool moves(const UsdQuery& query) const;

  /// Meshes if there are any under the prim, or else curves, or else points.
  std::optional<usd::Kind> mainKind(const std::string& prim) const;

  // These take the path again, since a stage is kept by its content, and its file may have moved.

  /// All that is visible, as one mesh in metres, with the primvars as attributes. If it moves it
  /// has velocities. Curves are as in geometry/curves.h, with kWidth and the file's own ids; points
  /// have kParticleRadius and `id`. An attribute that the file lacks is not made up.
  Mesh geometry(const std::filesystem::path& path, const UsdQuery& query,
                const Progress& progress) const;

  /// The first that the query finds, with the default resolution, and its width over its height.
  std::pair<Camera, double> cameraAndAspect(const std::filesystem::path& path,
                                            const UsdQuery& query, const Progress& progress) const;

 private:
  struct Session;

  std::string pathOf(const std::string& prim) const;
  std::vector<usd::Shape> shapes(const std::filesystem::path& path, const UsdQuery& query,
                                 double time, bool motionOnly, const Progress& progress) const;

  std::shared_ptr<Session> session_;
  usd::Outline outline_;
};

/// For Context::load().
UsdStage readUsdStage(const std::filesystem::path& path, const Progress& progress = {});

/// UsdStage::geometry() of the stage's curves or points. Each throws an Error if it has none.
Mesh readUsdCurves(const std::filesystem::path& path, const Progress& progress = {},
                   UsdQuery query = {});
Mesh readUsdPoints(const std::filesystem::path& path, const Progress& progress = {},
                   UsdQuery query = {});

/// The sublayers, references, payloads and clips that a stage uses, missing ones included. The list
/// is remembered until one of them changes.
std::vector<std::filesystem::path> usdCompanions(const std::filesystem::path& path);

}  // namespace spindrift

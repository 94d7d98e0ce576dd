// A mesh under inspection, with the field that it was cut from and a sample of each part's points.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <vector>

#include "engine/inspect/flaw.h"
#include "engine/levelset/blend.h"
#include "engine/levelset/probe.h"
#include "engine/meshing/mesher.h"

namespace spindrift {

/// How a mesh was made.
struct Origin {
  std::shared_ptr<const Surface> surface;
  double time = 0;
  MeshSettings settings;
  /// Seconds to a neighbouring frame, which may be the one before; 0 if there is none.
  double step = 0;
  /// The same expression at another time, with its keys and sequences followed.
  std::function<std::shared_ptr<const Surface>(double time)> surfaceAt;
};

/// A vertex of the mesh.
struct MeshSite {
  uint32_t index = 0;
  Vec3d position{0, 0, 0}, normal{0, 1, 0};
  double cell = 0;
  float cutoff = 0;
};

/// One slot of the expression.
struct Part {
  const Surface* surface = nullptr;
  int parent = -1;
  bool cuts = false;     ///< its water is the result's air
  bool inBlend = false;  ///< it is a region, or lies within one
  double lift = 0;       ///< by which its blend raises it
  double scale = 1;      ///< of the transforms above it
  size_t vertices = 0;   ///< that it made
  /// Spread evenly over those, leaving out any in a blend zone.
  std::vector<MeshSite> sites;

  template <class T>
  const T* as() const {
    return std::get_if<T>(&surface->operation);
  }
  bool isOcean() const { return as<std::shared_ptr<const Ocean>>() != nullptr; }
  const LevelSet* volume() const { return levelSetIn(surface->operation); }
};

class Specimen {
 public:
  /// The mesh is the mesher's. It and the origin must outlive the specimen.
  Specimen(const Mesh& made, const Origin& from, const Progress& progress);

  const Mesh& mesh;
  const Origin& origin;
  const SurfaceProbe probe;
  const std::vector<BlendRegion> regions;
  std::vector<Part> parts;  ///< by slot

  std::span<const Vec3f> normals, velocities;
  std::span<const float> cells, cutoffs, folds;
  std::span<const int32_t> sources;
  std::span<const float> blendWeights;  ///< empty where there can be no blend
  std::span<const int32_t> runnersUp;   ///< likewise

  MeshSite site(uint32_t vertex) const;

  /// A slot's field where the result shows it.
  double value(int slot, const Vec3d& p, float cutoff = 0) const;

  /// By central differences over `span` metres.
  Vec3d gradient(int slot, const Vec3d& p, double span) const;

  /// The size in the world of a slot's voxels, or 0 if it has none.
  double voxelOf(int slot) const;

  /// The finest detail that a slot can have in the mesh: its voxel or the finest cell.
  double grainOf(int slot) const { return std::max(origin.settings.voxelSize, voxelOf(slot)); }

  /// Whether `slot` is `ancestor` or lies under it.
  bool isUnder(int slot, int ancestor) const;

  /// Whether the mesh would hold a surface that lay here, `margin` metres from any edge of a crop.
  bool covers(const Vec3d& p, double margin = 0) const;

  /// The pixels that a metre spans at a point, if the dicing camera sees it.
  std::optional<double> pixelsPerMetre(const Vec3d& p) const;

 private:
  void addParts(const Surface& surface, Part part);
  void chooseSites();
};

/// Sets a flaw's place to a site, with bounds of some tens of cells or of `reach` metres round it.
Flaw placedAt(Flaw flaw, const MeshSite& site, double reach = 0);

/// The value that `share` of these lie below. There is at least one.
double quantile(std::vector<double> values, double share);

}  // namespace spindrift

// What there is to draw at one time.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/geometry/mesh.h"
#include "engine/ocean/ocean.h"
#include "engine/render/image_plane.h"
#include "engine/render/look.h"

namespace spindrift {

struct Diagram;
struct Forest;
struct Plants;
struct Strands;
struct WedgePanel;

enum class Material {
  Water,
  Clay,  ///< solid, with the mesh's kColor if it has one
};

struct StageMesh {
  std::shared_ptr<const Mesh> mesh;
  Material material = Material::Clay;
  /// If set, its waves shorter than the mesh's kCutoff, and its foam, are added in shading.
  std::shared_ptr<const Ocean> ocean;
  /// Metres. If not 0, the mesh was made without the ocean's shorter waves, which displace it.
  double bandThreshold = 0;
  /// The node that gave it, or whose surface it shows; its kSource counts that surface's slots.
  std::string node;
};

struct StagePlants {
  std::shared_ptr<const Plants> plants;
  /// The same plants at earlier times, latest first, for the trails of their tips.
  std::vector<std::shared_ptr<const Plants>> past;
};

/// Values are immutable and shared, so an unchanged pointer means nothing needs uploading again.
struct Stage {
  double time = 0;  ///< seconds
  /// Drawn to the horizon. Several are a union: the highest shows.
  std::vector<std::shared_ptr<const Ocean>> oceans;
  /// In these boxes meshes take their place. They show there only where nothing else would, which
  /// closes the ragged edge between the two.
  std::vector<Box3d> seaHoles;
  static constexpr size_t kMostSeaHoles = 16;
  std::vector<StageMesh> meshes;
  Look look;
  /// Each is laid over the displayed picture, if that is seen from its own camera.
  std::vector<std::shared_ptr<const ImagePlane>> imagePlanes;
  /// Metres. On the open sea, shorter waves are the high band, which the look's gains scale.
  double bandThreshold = 0;
  /// If set, it is drawn in place of all the above.
  std::shared_ptr<const Diagram> diagram;
  std::vector<StagePlants> plants;
  /// The water of a stage that has no other, drawn only while the camera is under it.
  std::shared_ptr<const Ocean> standInSea;
  /// If set, the editor shows these side by side in its place; see pipeline/wedge.h.
  std::shared_ptr<const std::vector<WedgePanel>> wedge;
  std::vector<std::shared_ptr<const Strands>> trees;  ///< each has a skin
  std::vector<std::shared_ptr<const Forest>> forests;
};

}  // namespace spindrift

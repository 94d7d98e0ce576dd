// Skinned and morphed prims.
#pragma once

#include <pxr/usd/usd/stage.h>
#include <pxr/usd/usdSkel/cache.h>
#include <pxr/usd/usdSkel/skeletonQuery.h>
#include <pxr/usd/usdSkel/skinningQuery.h>

#include <map>

#include "engine/io/usd/messages.h"

namespace spindrift::usd {

class Skins {
 public:
  explicit Skins(const pxr::UsdStageRefPtr& stage);

  /// The prims whose attributes pose this one: its skeleton, that one's parents, and its animation.
  std::vector<pxr::UsdPrim> moversOf(const pxr::UsdPrim& prim) const;

  /// Poses the prim's shape if it is skinned, and gives the prim whose space the points are in.
  pxr::UsdPrim pose(const pxr::UsdPrim& prim, double time, Shape& shape) const;

 private:
  struct Skin {
    pxr::UsdSkelSkeletonQuery skeleton;
    pxr::UsdSkelSkinningQuery skinning;
  };

  pxr::UsdSkelCache cache_;
  std::map<pxr::SdfPath, Skin> skins_;
};

}  // namespace spindrift::usd

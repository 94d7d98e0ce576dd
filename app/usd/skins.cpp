#include "app/usd/skins.h"

#include <pxr/base/tf/hash.h>
#include <pxr/usd/usd/primRange.h>
#include <pxr/usd/usdSkel/animMapper.h>
#include <pxr/usd/usdSkel/binding.h>
#include <pxr/usd/usdSkel/bindingAPI.h>
#include <pxr/usd/usdSkel/blendShapeQuery.h>
#include <pxr/usd/usdSkel/root.h>

#include "engine/core/error.h"

namespace spindrift::usd {
namespace {

using namespace pxr;

/// Points that only touch at rest, as lips do, come to have different identities.
void morph(const UsdSkelSkeletonQuery& skeleton, const UsdSkelSkinningQuery& skinning, double time,
           VtVec3fArray& points, std::vector<uint64_t>& identities) {
  VtFloatArray given, weights;
  const UsdSkelAnimQuery& animation = skeleton.GetAnimQuery();
  if (!animation || !animation.ComputeBlendShapeWeights(&given, time)) return;
  const UsdSkelAnimMapperRefPtr& mapper = skinning.GetBlendShapeMapper();
  if (!mapper || !mapper->Remap(given, &weights)) return;
  const UsdSkelBlendShapeQuery query(UsdSkelBindingAPI(skinning.GetPrim()));
  const std::vector<VtIntArray> indices = query.ComputeBlendShapePointIndices();
  const std::vector<VtVec3fArray> offsets = query.ComputeSubShapePointOffsets();
  const auto apply = [&](VtVec3fArray& to) {
    VtFloatArray subWeights;
    VtUIntArray shapes, subShapes;
    if (!query.ComputeSubShapeWeights(weights, &subWeights, &shapes, &subShapes) ||
        !query.ComputeDeformedPoints(subWeights, shapes, subShapes, indices, offsets, to)) {
      throw Error(skinning.GetPrim().GetPath().GetString() + ": its blend shapes do not fit it");
    }
  };
  apply(points);
  VtVec3fArray shifts(points.size(), GfVec3f(0));
  for (size_t i = 0; i < weights.size(); ++i) weights[i] = 1 / std::sqrt(2.F + i);
  apply(shifts);
  for (size_t i = 0; i < identities.size(); ++i) {
    identities[i] = TfHash::Combine(identities[i], shifts[i]);
  }
}

void tellApartByJoints(const UsdSkelSkinningQuery& skinning, std::vector<uint64_t>& identities) {
  VtIntArray joints;
  VtFloatArray weights;
  if (identities.empty() ||
      !skinning.ComputeVaryingJointInfluences(identities.size(), &joints, &weights)) {
    return;
  }
  const size_t each = joints.size() / identities.size();
  for (size_t i = 0; i < joints.size(); ++i) {
    const long share = std::lround(weights[i] * 100);
    if (share > 0) identities[i / each] += TfHash::Combine(joints[i], share);
  }
}

}  // namespace

Skins::Skins(const UsdStageRefPtr& stage) {
  for (const UsdPrim& prim : stage->Traverse(UsdTraverseInstanceProxies())) {
    const UsdSkelRoot root(prim);
    std::vector<UsdSkelBinding> bindings;
    if (!root || !cache_.Populate(root, UsdTraverseInstanceProxies())) continue;
    cache_.ComputeSkelBindings(root, &bindings, UsdTraverseInstanceProxies());
    for (const UsdSkelBinding& binding : bindings) {
      const UsdSkelSkeletonQuery skeleton = cache_.GetSkelQuery(binding.GetSkeleton());
      for (const UsdSkelSkinningQuery& skinning : binding.GetSkinningTargets()) {
        if (skeleton) skins_[skinning.GetPrim().GetPath()] = {skeleton, skinning};
      }
    }
  }
}

std::vector<UsdPrim> Skins::moversOf(const UsdPrim& prim) const {
  std::vector<UsdPrim> movers;
  const auto found = skins_.find(prim.GetPath());
  if (found == skins_.end()) return movers;
  const UsdSkelSkeletonQuery& skeleton = found->second.skeleton;
  for (UsdPrim up = skeleton.GetPrim(); up; up = up.GetParent()) movers.push_back(up);
  if (skeleton.GetAnimQuery()) movers.push_back(skeleton.GetAnimQuery().GetPrim());
  return movers;
}

UsdPrim Skins::pose(const UsdPrim& prim, double time, Shape& shape) const {
  const auto found = skins_.find(prim.GetPath());
  if (found == skins_.end()) return prim;
  const auto& [skeleton, skinning] = found->second;
  const auto* rest = reinterpret_cast<const GfVec3f*>(shape.points.data());
  VtVec3fArray points(rest, rest + shape.points.size() / 3);
  if (skinning.HasBlendShapes()) morph(skeleton, skinning, time, points, shape.identities);
  // UsdSkelBakeSkinning would give the wrong pose between keys.
  if (VtMatrix4dArray joints; skinning.HasJointInfluences() && !points.empty()) {
    if (!skeleton.ComputeSkinningTransforms(&joints, time) ||
        !skinning.ComputeSkinnedPoints(joints, &points, time)) {
      throw Error(prim.GetPath().GetString() + ": its skin does not fit its skeleton");
    }
    tellApartByJoints(skinning, shape.identities);
  }
  std::copy_n(reinterpret_cast<const float*>(points.cdata()), shape.points.size(),
              shape.points.begin());
  // Both are of the rest pose.
  std::erase_if(shape.primvars, [](const Primvar& primvar) {
    return primvar.name == "normals" || primvar.name == "velocities";
  });
  return skinning.HasJointInfluences() ? skeleton.GetPrim() : prim;
}

}  // namespace spindrift::usd

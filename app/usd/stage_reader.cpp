#include "app/usd/stage_reader.h"

#include <pxr/base/tf/pathUtils.h>
#include <pxr/usd/ar/packageUtils.h>
#include <pxr/usd/ar/resolver.h>
#include <pxr/usd/sdf/fileFormat.h>
#include <pxr/usd/sdf/layerUtils.h>
#include <pxr/usd/usd/primRange.h>
#include <pxr/usd/usdGeom/metrics.h>
#include <pxr/usd/usdGeom/pointInstancer.h>
#include <pxr/usd/usdGeom/xformCache.h>
#include <pxr/usd/usdUtils/dependencies.h>

#include <cmath>
#include <filesystem>
#include <set>

#include "app/usd/shapes.h"
#include "engine/core/error.h"

namespace spindrift::usd {
namespace {

using namespace pxr;

/// Instancers may repeat instancers, and a damaged file may do so without end.
constexpr int kDeepestInstancing = 8;

bool isRendered(const UsdPrim& prim) {
  TfToken purpose;
  if (const UsdGeomImageable imageable{prim}) imageable.GetPurposeAttr().Get(&purpose);
  return purpose != UsdGeomTokens->proxy && purpose != UsdGeomTokens->guide;
}

std::vector<UsdPrim> prototypesOf(const UsdGeomPointInstancer& instancer) {
  SdfPathVector paths;
  instancer.GetPrototypesRel().GetForwardedTargets(&paths);
  std::vector<UsdPrim> prims;
  for (const SdfPath& path : paths) {
    prims.push_back(instancer.GetPrim().GetStage()->GetPrimAtPath(path));
  }
  return prims;
}

/// Prototypes are often kept under an `over`, so that only their instancer shows them.
UsdPrimSiblingRange childrenOf(const UsdPrim& prim, bool inPrototype) {
  return inPrototype ? prim.GetFilteredChildren(UsdTraverseInstanceProxies(UsdPrimIsActive))
                     : prim.GetFilteredChildren(UsdTraverseInstanceProxies());
}

/// Lists what is there, and finds the first and last keys.
class Surveyor {
 public:
  explicit Surveyor(const Skins& skins) : skins_(skins) {}

  std::vector<Entry> entries;
  double first = HUGE_VAL, last = -HUGE_VAL;  ///< time codes

  /// An instancer's prototypes are listed under the instancer's own path.
  void visit(const UsdPrim& prim, bool moves, const std::string& instancer = "", int depth = 0) {
    if (!prim || !isRendered(prim) || depth > kDeepestInstancing) return;
    moves |= varies(prim);
    const std::string path = instancer.empty() ? prim.GetPath().GetString() : instancer;
    if (const UsdGeomPointInstancer points{prim}) {
      for (const UsdPrim& each : prototypesOf(points)) visit(each, moves, path, depth + 1);
      return;
    }
    if (const std::optional<Kind> kind = kindOf(prim)) {
      bool posed = false;
      for (const UsdPrim& mover : skins_.moversOf(prim)) posed |= varies(mover);
      if (!entries.empty() && entries.back().path == path && entries.back().kind == *kind) {
        entries.back().moves |= moves || posed;
      } else {
        entries.push_back({path, *kind, moves || posed});
      }
    }
    for (const UsdPrim& child : childrenOf(prim, depth > 0)) visit(child, moves, instancer, depth);
  }

 private:
  bool varies(const UsdPrim& prim) {
    bool any = false;
    for (const UsdAttribute& attribute : prim.GetAuthoredAttributes()) {
      if (!attribute.ValueMightBeTimeVarying()) continue;
      any = true;
      // Listing the samples would open every value clip.
      for (const double far : {-1e15, 1e15}) {
        double below = 0, above = 0;
        bool sampled = false;
        attribute.GetBracketingTimeSamples(far, &below, &above, &sampled);
        if (!sampled) {  // It is a spline.
          below = prim.GetStage()->GetStartTimeCode(), above = prim.GetStage()->GetEndTimeCode();
        }
        first = std::min(first, below), last = std::max(last, above);
      }
    }
    return any;
  }

  const Skins& skins_;
};

class Gatherer {
 public:
  Gatherer(const AskShapes& ask, double time, const Skins& skins)
      : ask_(ask), time_(time), skins_(skins), transforms_(time) {
    if (ask.prim.empty()) return;
    if (!SdfPath::IsValidPathString(ask.prim)) throw Error("'" + ask.prim + "' is no prim's path");
    wanted_ = SdfPath(ask.prim);
  }

  std::vector<Shape> shapes;

  /// Each of `copies` takes what the prim's own transforms give to a place in the world.
  void visit(const UsdPrim& prim, const std::vector<GfMatrix4d>& copies, int depth = 0) {
    if (!prim || !isRendered(prim) || depth > kDeepestInstancing) return;
    const bool wanted = depth > 0 || prim.GetPath().HasPrefix(wanted_);
    if (!(wanted || wanted_.HasPrefix(prim.GetPath())) || isHidden(prim)) return;
    if (const UsdGeomPointInstancer instancer{prim}) {
      if (wanted) visitInstances(instancer, copies, depth);
      return;
    }
    if (wanted && kindOf(prim) == ask_.kind) add(prim, copies);
    for (const UsdPrim& child : childrenOf(prim, depth > 0)) visit(child, copies, depth);
  }

 private:
  bool isHidden(const UsdPrim& prim) const {
    TfToken visibility;
    if (const UsdGeomImageable imageable{prim})
      imageable.GetVisibilityAttr().Get(&visibility, time_);
    return visibility == UsdGeomTokens->invisible && ask_.kind != Kind::Camera;
  }

  void add(const UsdPrim& prim, const std::vector<GfMatrix4d>& copies) {
    Shape& shape = shapes.emplace_back(shapeOf(prim, time_, ask_.motionOnly));
    const UsdPrim space = skins_.pose(prim, time_, shape);
    const GfMatrix4d own = transforms_.GetLocalToWorldTransform(space);
    for (const GfMatrix4d& copy : copies) {
      const GfMatrix4d placed = own * copy;
      std::copy_n(placed.data(), 16, shape.placements.emplace_back().begin());
    }
  }

  void visitInstances(const UsdGeomPointInstancer& instancer, const std::vector<GfMatrix4d>& copies,
                      int depth) {
    VtMatrix4dArray instances;
    VtIntArray choices;
    instancer.GetProtoIndicesAttr().Get(&choices, time_);
    if (choices.empty()) return;
    const double time = withinSamples(instancer.GetPositionsAttr(), time_);
    if (!instancer.ComputeInstanceTransformsAtTime(&instances, time, time,
                                                   UsdGeomPointInstancer::ExcludeProtoXform,
                                                   UsdGeomPointInstancer::IgnoreMask) ||
        instances.size() != choices.size()) {
      throw Error(instancer.GetPath().GetString() + ": its arrays do not agree");
    }
    const std::vector<bool> shown = instancer.ComputeMaskAtTime(time_);
    const std::vector<UsdPrim> prototypes = prototypesOf(instancer);
    const GfMatrix4d world = transforms_.GetLocalToWorldTransform(instancer.GetPrim());
    for (size_t number = 0; number < prototypes.size(); ++number) {
      if (!prototypes[number]) continue;
      // A prototype keeps its own transform, but not those of its parents.
      const GfMatrix4d loose =
          transforms_.GetParentToWorldTransform(prototypes[number]).GetInverse();
      std::vector<GfMatrix4d> placed;
      for (size_t i = 0; i < choices.size(); ++i) {
        if (choices.cdata()[i] != static_cast<int>(number)) continue;
        if (i < shown.size() && !shown[i]) continue;
        for (const GfMatrix4d& copy : copies) {
          placed.push_back(loose * instances.cdata()[i] * world * copy);
        }
      }
      visit(prototypes[number], placed, depth + 1);
    }
  }

  const AskShapes& ask_;
  double time_;
  const Skins& skins_;
  UsdGeomXformCache transforms_;
  SdfPath wanted_ = SdfPath::AbsoluteRootPath();
};

UsdStageRefPtr openStage(const std::string& path, Complaints& complaints) {
  UsdStageRefPtr stage = UsdStage::Open(path);
  if (!stage) complaints.fail("OpenUSD cannot read it");
  if (!(stage->GetTimeCodesPerSecond() > 0)) throw Error("its timeCodesPerSecond is not positive");
  if (!(UsdGeomGetStageMetersPerUnit(stage) > 0)) throw Error("its metersPerUnit is not positive");
  return stage;
}

}  // namespace

StageReader::StageReader(std::string path, Complaints& complaints)
    : path_(std::move(path)),
      complaints_(complaints),
      stage_(openStage(path_, complaints)),
      skins_(stage_) {
  Surveyor surveyor(skins_);
  surveyor.visit(stage_->GetPseudoRoot(), false);
  const bool keyed = surveyor.first <= surveyor.last;
  const double rate = stage_->GetTimeCodesPerSecond();
  outline_ = {
      UsdGeomGetStageMetersPerUnit(stage_), UsdGeomGetStageUpAxis(stage_) == UsdGeomTokens->z,
      keyed ? surveyor.first / rate : 0,    keyed ? surveyor.last / rate : 0,
      std::move(surveyor.entries),          complaints.take()};
}

std::vector<Shape> StageReader::shapes(const AskShapes& ask) const {
  // Seconds have been rounded, and just short of a frame a changing mesh is still the last one.
  constexpr double kTicks = 1e6;
  const double time = std::round(ask.seconds * stage_->GetTimeCodesPerSecond() * kTicks) / kTicks;
  Gatherer gatherer(ask, time, skins_);
  try {
    gatherer.visit(stage_->GetPseudoRoot(), {GfMatrix4d(1)});
  } catch (const Error& error) {
    complaints_.fail(error.cause());
  }
  complaints_.check("it is damaged");
  for (const std::string& line : complaints_.take()) {
    // OpenUSD would carry on with an empty mesh.
    if (line.starts_with("Unable to open clip")) throw Error(line);
  }
  return std::move(gatherer.shapes);
}

std::vector<std::string> filesOf(const std::string& path) {
  std::set<std::string> files;
  // A missing layer is looked for beside the one that names it, so that its arrival is noticed.
  const auto addMissing = [&](const SdfLayerHandle& layer, const UsdUtilsDependencyInfo& info) {
    const std::string& name = info.GetAssetPath();
    const bool isLayer = !name.empty() && SdfFileFormat::FindByExtension(name);
    if (isLayer && !ArIsPackageRelativePath(layer->GetRealPath()) &&
        !ArGetResolver().Resolve(SdfComputeAssetPathRelativeToLayer(layer, name))) {
      files.insert(
          (std::filesystem::path(layer->GetRealPath()).parent_path() / name).lexically_normal());
    }
    return info;
  };
  std::vector<SdfLayerRefPtr> layers;
  std::vector<std::string> assets, missing;
  UsdUtilsComputeAllDependencies(SdfAssetPath(path), &layers, &assets, &missing, addMissing);
  for (const SdfLayerRefPtr& layer : layers) {
    files.insert(ArSplitPackageRelativePathOuter(layer->GetRealPath()).first);
  }
  files.erase(TfAbsPath(path)), files.erase("");
  return {files.begin(), files.end()};
}

}  // namespace spindrift::usd

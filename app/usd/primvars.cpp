#include "app/usd/primvars.h"

#include <pxr/usd/usdGeom/curves.h>
#include <pxr/usd/usdGeom/points.h>
#include <pxr/usd/usdGeom/primvarsAPI.h>
#include <pxr/usd/usdShade/materialBindingAPI.h>

#include <algorithm>

namespace spindrift::usd {
namespace {

using namespace pxr;

Interpolation interpolationOf(const TfToken& token) {
  if (token == UsdGeomTokens->constant) return Interpolation::Constant;
  if (token == UsdGeomTokens->uniform) return Interpolation::Uniform;
  if (token == UsdGeomTokens->varying) return Interpolation::Varying;
  return token == UsdGeomTokens->faceVarying ? Interpolation::FaceVarying : Interpolation::Vertex;
}

/// Takes a T, or an array of them, as numbers of the type `Number`.
template <class T, class Number = T, class Kept>
bool takeNumbers(const VtValue& value, std::vector<Kept>& numbers, uint32_t& components) {
  const bool isArray = value.IsHolding<VtArray<T>>();
  if (!isArray && !value.IsHolding<T>()) return false;
  const T* first = isArray ? value.UncheckedGet<VtArray<T>>().cdata() : &value.UncheckedGet<T>();
  components = 1;
  if constexpr (!std::is_same_v<T, Number>) components = T::dimension;
  const auto* start = reinterpret_cast<const Number*>(first);
  numbers.assign(start, start + components * (isArray ? value.GetArraySize() : 1));
  return true;
}

/// The first of a name stands.
void addPrimvar(std::vector<Primvar>& list, const std::string& name, const TfToken& interpolation,
                const VtValue& value) {
  if (std::ranges::count(list, name, &Primvar::name) > 0) return;
  Primvar made{name, interpolationOf(interpolation)};
  uint32_t& n = made.components;
  std::vector<float>& reals = made.reals;
  std::vector<int32_t>& integers = made.integers;
  const bool taken =
      takeNumbers<float>(value, reals, n) || takeNumbers<GfVec2f, float>(value, reals, n) ||
      takeNumbers<GfVec3f, float>(value, reals, n) || takeNumbers<double>(value, reals, n) ||
      takeNumbers<GfVec2d, double>(value, reals, n) ||
      takeNumbers<GfVec3d, double>(value, reals, n) || takeNumbers<GfHalf>(value, reals, n) ||
      takeNumbers<GfVec2h, GfHalf>(value, reals, n) ||
      takeNumbers<GfVec3h, GfHalf>(value, reals, n) || takeNumbers<int>(value, integers, n) ||
      takeNumbers<unsigned>(value, integers, n) || takeNumbers<int64_t>(value, integers, n);
  if (taken && reals.size() + integers.size() > 0) list.push_back(std::move(made));
}

VtValue materialColor(const UsdPrim& prim, double time) {
  VtValue color;
  const UsdShadeMaterial material = UsdShadeMaterialBindingAPI(prim).ComputeBoundMaterial();
  const UsdShadeShader surface = material ? material.ComputeSurfaceSource() : UsdShadeShader();
  const UsdShadeInput input = surface ? surface.GetInput(TfToken("diffuseColor")) : UsdShadeInput();
  if (!input) return color;
  for (const UsdAttribute& source : input.GetValueProducingAttributes()) source.Get(&color, time);
  return color;
}

}  // namespace

std::vector<Primvar> primvarsOf(const UsdPrim& prim, double time) {
  std::vector<Primvar> list;
  for (const UsdGeomPrimvar& primvar : UsdGeomPrimvarsAPI(prim).FindPrimvarsWithInheritance()) {
    const std::string name = primvar.GetPrimvarName().GetString();
    VtValue value;
    if (name.starts_with("skel:") || primvar.GetElementSize() != 1) continue;
    if (primvar.ComputeFlattened(&value, time)) {
      addPrimvar(list, name, primvar.GetInterpolation(), value);
    }
  }
  const auto add = [&](const UsdAttribute& attribute, const TfToken& interpolation) {
    VtValue value;
    if (attribute.Get(&value, time)) addPrimvar(list, attribute.GetName(), interpolation, value);
  };
  if (const UsdGeomPointBased geometry{prim}) {
    add(geometry.GetNormalsAttr(), geometry.GetNormalsInterpolation());
    add(geometry.GetVelocitiesAttr(), UsdGeomTokens->vertex);
  }
  if (const UsdGeomCurves curves{prim})
    add(curves.GetWidthsAttr(), curves.GetWidthsInterpolation());
  if (const UsdGeomPoints points{prim}) {
    add(points.GetWidthsAttr(), points.GetWidthsInterpolation());
    add(points.GetIdsAttr(), UsdGeomTokens->vertex);
  }
  addPrimvar(list, "displayColor", UsdGeomTokens->constant, materialColor(prim, time));
  return list;
}

}  // namespace spindrift::usd

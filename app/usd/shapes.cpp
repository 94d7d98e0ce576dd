#include "app/usd/shapes.h"

#include <pxr/base/gf/camera.h>
#include <pxr/base/tf/hash.h>
#include <pxr/usd/usdGeom/basisCurves.h>
#include <pxr/usd/usdGeom/camera.h>
#include <pxr/usd/usdGeom/mesh.h>
#include <pxr/usd/usdGeom/nurbsCurves.h>
#include <pxr/usd/usdGeom/points.h>

#include "app/usd/primvars.h"
#include "app/usd/solids.h"

namespace spindrift::usd {
namespace {

using namespace pxr;

template <class T>
std::vector<T> listOf(const UsdAttribute& attribute, double time) {
  VtArray<T> array;
  attribute.Get(&array, time);
  return {array.cbegin(), array.cend()};
}

std::string tokenOf(const UsdAttribute& attribute, double time) {
  TfToken token;
  attribute.Get(&token, time);
  return token.GetString();
}

void readPoints(const UsdGeomPointBased& geometry, double time, bool motionOnly, Shape& shape) {
  const UsdAttribute attribute = geometry.GetPointsAttr();
  const bool varies = attribute.ValueMightBeTimeVarying();
  if (motionOnly && varies && geometry.GetVelocitiesAttr().HasAuthoredValue()) return;
  VtVec3fArray points;
  time = withinSamples(attribute, time);
  if (!varies || !geometry.ComputePointsAtTime(&points, time, time)) attribute.Get(&points, time);
  const auto* first = reinterpret_cast<const float*>(points.cdata());
  shape.points.assign(first, first + 3 * points.size());
  if (varies || motionOnly || !geometry.GetPrim().IsA<UsdGeomMesh>()) return;
  // Adding zero makes -0 the same as 0.
  for (const GfVec3f& p : points.AsConst()) shape.identities.push_back(TfHash()(p + GfVec3f(0)));
}

void readTopology(const UsdPrim& prim, double time, Shape& shape) {
  if (const UsdGeomMesh mesh{prim}) {
    shape.counts = listOf<int>(mesh.GetFaceVertexCountsAttr(), time);
    shape.corners = listOf<int>(mesh.GetFaceVertexIndicesAttr(), time);
    shape.holes = listOf<int>(mesh.GetHoleIndicesAttr(), time);
    shape.leftHanded = tokenOf(mesh.GetOrientationAttr(), time) == "leftHanded";
  } else if (const UsdGeomBasisCurves curves{prim}) {
    shape.counts = listOf<int>(curves.GetCurveVertexCountsAttr(), time);
    const bool linear = tokenOf(curves.GetTypeAttr(), time) == "linear";
    shape.basis = linear ? "linear" : tokenOf(curves.GetBasisAttr(), time);
    shape.wrap = tokenOf(curves.GetWrapAttr(), time);
  } else if (const UsdGeomNurbsCurves nurbs{prim}) {
    shape.counts = listOf<int>(nurbs.GetCurveVertexCountsAttr(), time);
    shape.basis = "nurbs";
    shape.orders = listOf<int>(nurbs.GetOrderAttr(), time);
    shape.knots = listOf<double>(nurbs.GetKnotsAttr(), time);
  }
}

}  // namespace

std::optional<Kind> kindOf(const UsdPrim& prim) {
  if (prim.IsA<UsdGeomMesh>() || isSolid(prim)) return Kind::Mesh;
  if (prim.IsA<UsdGeomBasisCurves>() || prim.IsA<UsdGeomNurbsCurves>()) return Kind::Curves;
  if (prim.IsA<UsdGeomPoints>()) return Kind::Points;
  const UsdGeomCamera camera(prim);
  if (camera && tokenOf(camera.GetProjectionAttr(), 0) == "perspective") return Kind::Camera;
  return {};
}

double withinSamples(const UsdAttribute& attribute, double time) {
  double below = time, above = time;
  bool sampled = false;
  attribute.GetBracketingTimeSamples(time, &below, &above, &sampled);
  return sampled && below == above ? below : time;
}

Shape shapeOf(const UsdPrim& prim, double time, bool motionOnly) {
  Shape shape{prim.GetPath().GetString()};
  if (const UsdGeomCamera camera{prim}) {
    const GfCamera lens = camera.GetCamera(time);
    shape.fov = lens.GetFieldOfView(GfCamera::FOVHorizontal);
    shape.aspect = lens.GetAspectRatio();
    return shape;
  }
  if (const UsdGeomPointBased geometry{prim}) {
    readPoints(geometry, time, motionOnly, shape);
    if (!motionOnly) readTopology(prim, time, shape);
  } else {
    tessellate(prim, time, shape);
  }
  if (!motionOnly) shape.primvars = primvarsOf(prim, time);
  return shape;
}

}  // namespace spindrift::usd

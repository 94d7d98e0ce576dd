// The kinds of value that travel on wires.
#pragma once

#include "engine/graph/value.h"

namespace spindrift {

template <class T>
struct Raster;
struct Camera;
struct Current;
struct GroundMask;
struct ImagePlane;
struct Look;
struct MergedShot;
struct Mesh;
struct Ocean;
struct Placement;
struct Plants;
struct Surface;

template <>
inline constexpr std::string_view kKindOf<ImagePlane> = "plate";
template <>
inline constexpr std::string_view kKindOf<Look> = "look";
template <>
inline constexpr std::string_view kKindOf<MergedShot> = "shot";
template <>
inline constexpr std::string_view kKindOf<Camera> = "camera";
template <>
inline constexpr std::string_view kKindOf<Raster<float>> = "mask";
template <>
inline constexpr std::string_view kKindOf<Mesh> = "mesh";
template <>
inline constexpr std::string_view kKindOf<Ocean> = "ocean";
template <>
inline constexpr std::string_view kKindOf<Placement> = "transform";
template <>
inline constexpr std::string_view kKindOf<Surface> = "surface";
template <>
inline constexpr std::string_view kKindOf<Plants> = "plants";
template <>
inline constexpr std::string_view kKindOf<GroundMask> = "ground-mask";
template <>
inline constexpr std::string_view kKindOf<Current> = "current";

}  // namespace spindrift

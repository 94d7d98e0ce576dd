// Finding the ground on a stage, for the brush and for showing what it has painted.
#pragma once

#include "engine/geometry/camera.h"
#include "engine/geometry/mesh_ray.h"
#include "engine/render/stage.h"
#include "engine/vegetation/ground_mask.h"

namespace spindrift {

struct GroundPoint {
  Site site;
  Vec3d normal{0, 1, 0};  ///< of its face, as it is now
  float value = 0;
};

/// Where a ray first meets a ground that plants stand on, or with no plants, any solid.
std::optional<GroundPoint> groundAlong(const Stage& stage, const Ray& ray);

/// Up to a few thousand points of the plants' grounds, evenly spread where the mask is not 0.
std::vector<GroundPoint> stipple(const Stage& stage, const GroundMask& mask,
                                 const Progress& progress);

/// Likewise of a character's points, where a splash.paint's brush has been.
std::vector<GroundPoint> stipple(const Mesh& points);

}  // namespace spindrift

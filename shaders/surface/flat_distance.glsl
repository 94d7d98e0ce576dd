// Where the open sea changes from patches to a plane: see engine/render/sea/sea_grid.h.
#include "view.glsl"

uniform float altitude, flatDistance;

// The patches are flat from this share of flatDistance, and the plane starts a little later.
const float kFlatFrom = 0.85, kPlaneFrom = 0.9;

float distanceTo(vec2 rest) { return length(vec3(rest - eye.xz, altitude)); }

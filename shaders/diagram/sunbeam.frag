#version 450
// Adds a face's light to the floor. What enters it is conserved, so its brightness is the ratio of
// the beam's cross-section in the air to the area on which it lands.
#include "diagram/sunbeam.glsl"
#include "view.glsl"

in vec3 entered, landed;
in float incidence;

out vec4 light;  // as a multiple of still water's, and whether there is any

// At a focus that ratio has no limit, though a sun half a degree wide sets one.
const float kBrightest = 24;

void main() {
  float caught = abs(dot(cross(dFdx(entered), dFdy(entered)), toSun));
  float spread = abs(cross(dFdx(landed), dFdy(landed)).y);
  if (!(incidence > 0 && spread > 0)) discard;
  float still = toSun.y * transmittance(toSun.y);
  float gain = min(caught / spread * transmittance(min(incidence, 1)) / still, kBrightest);
  light = vec4(gain, 1, 0, 0) / viewSamples;
}

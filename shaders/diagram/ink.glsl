// What the inks of a diagram share: see engine/render/diagram/diagram.h.
#include "math.glsl"
#include "shading/wire.glsl"
#include "surface/seen.glsl"

layout(binding = 4) uniform sampler2D colourMap;

uniform vec2 scaleEnds;
uniform bool logarithmic;

out vec4 color;

const vec3 kNotFinite = vec3(1, 0, 1);

vec3 valueAt(vec2 fragment) { return texelFetch(surfaceTexture, ivec2(fragment), 0).xyw; }

// A value that was not finite has been made enormous, and so has all that was mixed with it.
bool isFinite(vec3 value) { return all(lessThan(abs(value), vec3(1e25))); }

vec3 onScale(float value) {
  const float kMapTexels = 256;
  float along = logarithmic ? log(max(value, 1e-20) / scaleEnds.x) / log(scaleEnds.y / scaleEnds.x)
                            : (value - scaleEnds.x) / (scaleEnds.y - scaleEnds.x);
  return textureLod(colourMap, vec2((0.5 + saturate(along) * (kMapTexels - 1)) / kMapTexels, 0.5), 0).rgb;
}

vec3 backdropAt(vec2 fragment) {
  float rise = normalize(rayThrough(fragment)).y;
  return mix(vec3(0.030, 0.036, 0.046), vec3(0.008, 0.010, 0.014), sqrt(abs(rise)));
}

// Grey light from low over the viewer's left shoulder, which brings out gentle slopes. Level water
// gets 1, and so has the legend's own colours.
float relief(vec3 normal) {
  vec3 left = normalize(vec3(-viewRight.x, 0, -viewRight.z) + vec3(1e-4, 0, 0));
  vec3 toLight = normalize(0.75 * left + vec3(0, 0.55, 0) + 0.4 * cross(vec3(0, 1, 0), left));
  float lean = dot(normal, toLight) - toLight.y;
  return lean < 0 ? mix(0.22, 1, exp(1.7 * lean)) : mix(1.22, 1, exp(-6 * lean));
}

// Adds one sample of a surface of this colour.
void paint(vec3 colour) {
  SeenMesh mesh = meshAt(gl_FragCoord.xy);
  if (!isFinite(valueAt(gl_FragCoord.xy))) colour = kNotFinite;
  // Both sides are lit alike, or the backs of distant waves would be dark specks.
  if (seenAt(gl_FragCoord.xy).underside) mesh.normal = -mesh.normal;
  vec3 wire = dot(colour, vec3(0.3, 0.6, 0.1)) > 0.1 ? vec3(0.004) : vec3(0.5);
  color = vec4(withWire(colour * relief(mesh.normal), wire, 0.7 * mesh.wire) / viewSamples, 0);
}

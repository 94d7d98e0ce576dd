#version 450
// Shades a mesh as water: as the sea where it was cut from an ocean, and otherwise as a body.
#define ON_MESH
#include "shading/water.glsl"
#include "shading/wire.glsl"

out vec4 color;

// What is seen through a body of water. Its far side is unknown, so it is taken for a ball, which
// turns the surroundings over and is thickest through its middle.
vec3 throughBody(vec3 toEye, vec3 normal) {
  const float kWidth = 5;  // metres
  vec3 inward = refract(-toEye, normal, 1 / kWaterIndex);
  vec3 outward = reflect(toEye, inward);
  float chord = kWidth * square(dot(inward, normal));
  vec3 clear = exp(-(absorption + 0.05) * chord);
  vec3 focused = sunlight * (0.25 * pow(saturate(dot(outward, toSun)), 24));
  vec3 haze = 9 * scattering * chord * exp(-0.6 * absorption * chord) * daylight();
  return (0.8 * surroundings(outward, 0.03) + focused) * clear + haze;
}

void main() {
  Seen seen = seenAt(gl_FragCoord.xy);
  vec4 mesh = normalAndWireAt(gl_FragCoord.xy);

  // Where a pixel spans many cells the mesh's normals would sparkle, so the filtered waves stand in.
  float footprint = footprintOf(seen.pixel, seen.toEye.y);
  float meshShare = saturate(1.5 - 2 * footprint / max(seen.cutoff, 1e-6));
  Water water = seaAt(seen, -mesh.xz / max(mesh.y, 0.2), meshShare);

  // The cut-off falls to 0 across the triangles that join the sea to a body.
  float sea = saturate(4 * seen.cutoff / seen.pixel) * smoothstep(0.1, 0.4, mesh.y);
  water.normal = normalize(mix(mesh.xyz, water.normal, sea));
  water.roughness = mix(0.002, water.roughness, sea);
  water.inside = mix(throughBody(seen.toEye, mesh.xyz), water.inside, sea);
  water.foam.cover *= sea;
  color = vec4(withWire(shadeWater(seen, water), mesh.w) / viewSamples, 0);
}

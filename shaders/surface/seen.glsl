// What a pixel sees, as the first pass recorded it.
#include "view.glsl"

// The rest offset (x, z), the depth, and the cut-off; a negative depth marks the sea's underside,
// and a negative cut-off is a splash's aeration.
layout(binding = 2) uniform sampler2D surfaceTexture;
// For meshes: the normal, lengthened by the share of ocean, and the wireframe.
layout(binding = 3) uniform sampler2D normalTexture;

struct Seen {
  vec3 position, toEye;
  float range;  // metres from the eye
  float pixel;  // a pixel's width there
  vec2 rest;
  float cutoff;
  bool underside;
};

Seen seenAt(vec2 fragment) {
  vec4 surface = texelFetch(surfaceTexture, ivec2(fragment), 0);
  vec3 ray = rayThrough(fragment);
  float depth = abs(surface.z);
  vec3 position = eye + ray * depth;
  return Seen(position, -normalize(ray), length(ray) * depth, depth / viewFocal.x,
              position.xz + surface.xy, max(surface.w, 0), surface.z < 0);
}

struct SeenMesh {
  vec3 normal;
  float ocean;  // 1 where the mesh was cut from an ocean, and 0 on any other body
  float wire;   // how much of the pixel the wireframe's lines cover
  float air;    // above 0 on a splash alone
};

SeenMesh meshAt(vec2 fragment) {
  vec4 values = texelFetch(normalTexture, ivec2(fragment), 0);
  float air = max(-texelFetch(surfaceTexture, ivec2(fragment), 0).w, 0);
  return SeenMesh(normalize(values.xyz), length(values.xyz) - 1, values.w, air);
}

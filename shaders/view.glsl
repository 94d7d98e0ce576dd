// The camera, in local coordinates: see engine/render/viewpoint.h. Pixels count from the top left.

uniform vec3 eye;
uniform vec3 viewRight, viewDown, viewForward;
uniform vec2 viewSize, viewCentre, viewFocal;  // pixels
uniform float viewSamples;                     // how many pictures are averaged
uniform float viewNear;                        // metres; the depth buffer holds viewNear / depth

// The ray through a pixel, of the length that takes it to a depth of 1.
vec3 rayThrough(vec2 pixel) {
  vec2 slope = (pixel - viewCentre) / viewFocal;
  return viewForward + slope.x * viewRight + slope.y * viewDown;
}

vec4 clipFromEye(vec3 offset) {
  float depth = dot(offset, viewForward);
  vec2 pixel = vec2(dot(offset, viewRight), dot(offset, viewDown)) * viewFocal + viewCentre * depth;
  return vec4(2 * pixel / viewSize - depth, viewNear, depth);
}

// The pixel that shows a point, and the point's depth.
vec3 pixelOf(vec3 position) {
  vec3 offset = position - eye;
  float depth = max(dot(offset, viewForward), viewNear);
  return vec3(vec2(dot(offset, viewRight), dot(offset, viewDown)) * viewFocal / depth + viewCentre,
              depth);
}

// A wireframe's lines over a shaded surface.

// Blending square roots is near to blending what is displayed, so a line that half covers a pixel
// looks half as strong.
vec3 withWire(vec3 light, vec3 ink, float cover) {
  vec3 blended = mix(sqrt(light), sqrt(ink), cover);
  return blended * blended;
}

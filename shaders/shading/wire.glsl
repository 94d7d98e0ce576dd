// Lines that show against any surface: light over the dark, and dark over the light.

vec3 withWire(vec3 light, float cover) {
  light = mix(light, min(light, 1), min(10 * cover, 1));  // A glint would burn through.
  float bright = smoothstep(0.2, 0.4, dot(light, vec3(0.2126, 0.7152, 0.0722)));
  return mix(light, mix(vec3(0.9, 0.55, 0.16), vec3(0.02, 0.012, 0.005), bright), 0.85 * cover);
}

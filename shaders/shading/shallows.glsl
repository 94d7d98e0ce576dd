// What solids do to the look of the sea: the bed and hulls within it, their shadows on it, and
// their reflections.
#include "ocean/ripples.glsl"
#include "shading/depths.glsl"
#include "sky/air.glsl"
#include "solids/daylit.glsl"
#include "solids/maps.glsl"
#include "solids/solid.glsl"
#include "surface/seen.glsl"

#ifdef PLANTS
#include "plants/canopy.glsl"
#endif

// Boxes round whatever stands out of the water.
uniform vec3 propsLow, propsHigh, landLow, landHigh;

// Where a ray that has entered the water ends.
struct Bed {
  vec3 position, normal, albedo;
  float path;  // metres from the surface
};

// The ground is found in its map, so it shows whether or not the camera has it in view.
Bed groundUnder(vec3 surface, vec3 down, float footprint) {
  const float kTooDeep = 200;
  float depth = clamp(surface.y - groundAt(surface.xz).w, 0, kTooDeep);
  vec2 place = surface.xz + down.xz * (depth / -down.y);
  vec4 ground = groundAt(place);
  depth = max(surface.y - ground.w, 0.4 * depth);
  // No bed is as even as its map: there is rubble and weed between stretches of clean sand.
  vec4 grain = noiseAt(place + groundOrigin, 8192.0 / 260, footprint);
  float rubble = smoothstep(0.5, 0.72, 0.75 * grain.g + 0.25 * grain.a) * saturate(depth - 0.4);
  ground.rgb *= 1 - rubble * vec3(0.42, 0.44, 0.52);
  return Bed(vec3(place.x, surface.y - depth, place.y), vec3(0, 1, 0), ground.rgb, depth / -down.y);
}

bool isPropBehind(Solid solid, float depth) { return solid.depth > depth && solid.kind < kGround; }

// A prop is found in the picture, a little aside for the tilt of the waves.
Bed propUnder(Seen seen, vec3 normal, vec3 down) {
  float depth = seen.pixel * viewFocal.x;
  Solid solid = solidAt(gl_FragCoord.xy);
  float reach = isPropBehind(solid, depth) ? min(solid.depth - depth, 1) : 0.4;
  vec2 aside = vec2(dot(normal.xz, viewRight.xz), dot(normal.xz, viewForward.xz + viewDown.xz));
  Solid bent = solidAt(gl_FragCoord.xy + 0.3 * reach * aside / seen.pixel);
  if (bent.depth == 0 || bent.kind > kGround || bent.depth > depth) solid = bent;
  float under = seen.position.y - solid.position.y;
  bool found = isPropBehind(solid, depth) && under > -0.05;
  // Refraction shortens the way down to a bed, but not the way across to a wall.
  float straight = distance(solid.position, seen.position);
  float bedlike = solid.kind < 0 ? 1 : smoothstep(0.5, 0.9, solid.normal.y);
  float path = mix(straight, max(under, 0) / -down.y, bedlike);
  return Bed(solid.position, solid.normal, solid.albedo, found ? path : 1e5);
}

// How much more sunlight the waves above gather at a place `depth` metres down, about 0. A crest is a
// lens whose power is a quarter of its curvature, which is its fold times its wavenumber.
float focusAt(vec3 position, float depth, float footprint) {
  vec3 sun = toSunBelow();
  vec2 entry = position.xz + sun.xz * (depth / sun.y);
  float focus = 0;
  int index = cascadeGroups;
  do {
    Group group = cascadeGroupAt(index, entry);
    int row = group.first;
    Cascade cascade;
    do {
      cascade = cascadeAt(row, entry);
      float power = 0.25 * depth * kTwoPi / (7 * cascade.texel) * group.gain * cascade.foldRange;
      float fold = detailAt(cascade.tile, layerOf(group, row), log2((footprint + 0.04) / cascade.texel)).z;
      // Waves that come to a focus above the bed are the net's to show.
      focus += fold * power / (1 + square(power / 2));
    } while (++row < group.end - 1 && cascade.nextTexel > 0.02 && group.gain > 0);
  } while (kHasGains && ++index < swellGroups);
  return clamp(focus, -0.6, 0.6);
}

struct Shallows {
  vec3 inside;
  float sunlit, wash;
};

// `deep` is the radiance that bottomless water would send up.
Shallows shallowsAt(Seen seen, vec3 normal, Ripples ripples, vec3 deep, float pastClouds) {
  vec3 down = refract(-seen.toEye, normalize(normal + vec3(0, 0.5, 0)), 1 / kWaterIndex);
  down.y = min(down.y, -0.3);
  Bed bed = Bed(seen.position, vec3(0, 1, 0), vec3(0), 1e4);
#ifdef GROUND
  bed = groundUnder(seen.position, down, ripples.footprint);
#endif
  float unshaded = 1;
#ifdef PLANTS
  unshaded = sunPastPlants(bed.position);
#endif
#if defined(PROPS) || defined(PLANTS)
  Bed prop = propUnder(seen, normal, down);
  if (prop.path < 1.5 * bed.path) bed = prop, unshaded = 1;
#endif
  // Shadows fall within the water, so the waves bend their edges.
  float open = sunPastGround(seen.position, vec3(0, 1, 0));
  float sunlit = open * sunPastProps(seen.position + 0.1 * normal, vec3(0, 1, 0));
  float depth = clamp(seen.position.y - bed.position.y, 0, 1e3);
  float caustics = causticsAt(bed.position, depth, ripples.footprint + 0.02, ripples.slopeVariance);
#ifdef FINE
  float focus = focusAt(bed.position, depth, ripples.footprint);
  // The net is bright under the crests, and all but fades under the troughs.
  caustics = max(1 + focus + (caustics - 1) * max(1 + 2.5 * focus, 0.15), 0.1);
#endif
  float sun = open * unshaded * sunPastProps(bed.position, bed.normal) * mix(1, caustics, pastClouds);

  // Light spreads out as it leaves the water, though some that is turned back gets another chance.
  const float kEscapes = 0.56;
  vec3 clear = exp(-murk() * bed.path);
  // The bed's light that is scattered on the way up still arrives, but without its pattern.
  vec3 blurred = 0.6 * (exp(-dimming() * bed.path) - clear) * daylight() * exp(-1.15 * dimming() * depth);
  vec3 inside = kEscapes * bed.albedo * (whiteBelow(bed.normal, depth, sun) * clear + blurred) +
                deep * mix(0.72, 1, sunlit) * (1 - exp(-dimming() * (bed.path + depth)));

  float lively = saturate(0.45 + 8 * ripples.slopeVariance);
  return Shallows(inside, sunlit, lively * 1.3 * saturate(1 - bed.path / (0.22 + seen.pixel)));
}

// Where a ray enters and leaves a box. It misses if the second is the less.
vec2 spanIn(vec3 low, vec3 high, vec3 origin, vec3 direction) {
  vec3 inverse = 1 / mix(direction, vec3(1e-6), lessThan(abs(direction), vec3(1e-6)));
  vec3 a = (low - origin) * inverse, b = (high - origin) * inverse;
  vec3 enters = min(a, b), leaves = max(a, b);
  return vec2(max(max(enters.x, enters.y), max(enters.z, 0)), min(min(leaves.x, leaves.y), leaves.z));
}

// The radiance of the solid that a rising ray meets, and 1 if it meets one. It steps through the
// props' box and then the land's, looking in the picture, so it finds only what is in view.
vec4 solidAlong(vec3 origin, vec3 direction) {
  vec2 props = spanIn(propsLow, propsHigh, origin, direction);
  vec2 land = spanIn(landLow, landHigh, origin, direction);
  int steps = viewSamples > 1 ? 8 : 3;
  int i = props.x < props.y ? 0 : steps, end = land.x < land.y ? 2 * steps : steps;
  float start = fract(0.5 + 7 * (viewCentre.y - 0.5 * viewSize.y));
  bool met;
  uvec4 bits;
  vec3 pixel;
  do {
    vec2 span = i < steps ? props : land;
    float stride = (span.y - span.x) / steps;
    pixel = pixelOf(origin + direction * (span.x + stride * ((i < steps ? i : i - steps) + start)));
    bits = solidBitsAt(pixel.xy);
    float depth = uintBitsToFloat(bits.w);
    met = stride > 0 && depth > 0 && abs(depth - pixel.z + 0.3 * stride) < stride + 0.1 &&
          eye.y + rayThrough(pixel.xy).y * depth > origin.y;
  } while (!met && ++i < end);
  if (!met) return vec4(0);
  Solid solid = solidFrom(bits, pixel.xy);
  return vec4(solid.albedo * (whiteAbove(solid.normal, 0.8) + 0.1 * daylight()), 1);
}

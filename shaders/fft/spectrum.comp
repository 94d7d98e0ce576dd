#version 450
// The Fourier coefficients of a cascade's fields at one time: see engine/ocean/cascade.h.
#include "fft/fields.glsl"
#include "math.glsl"

layout(local_size_x = 16, local_size_y = 16) in;

struct WavePair {
  float amplitude, oppositeAmplitude, phase, oppositePhase;
  double frequency;
  float chop, splineGain;
};
layout(std430, binding = 1) readonly buffer Waves { WavePair waves[]; };

uniform int reach;
uniform vec2 stepU, stepV;  // the lattice of wave vectors
uniform float slopeRange, foldRange;
uniform double time, secondTime;
uniform bool foldsOnly;  // makes just the first field, from the folds at both times

vec2 heightAt(WavePair pair, double seconds, bool mirrored) {
  float turned = float(fract(pair.frequency * seconds));
  vec2 height = 0.5 * (pair.amplitude * circle(pair.phase - turned) +
                       pair.oppositeAmplitude * circle(turned - pair.oppositePhase));
  return mirrored ? vec2(height.x, -height.y) : height;
}

void main() {
  ivec2 cycles = (ivec2(gl_GlobalInvocationID.xy) + kSize / 2) % kSize - kSize / 2;
  vec2 shift = vec2(0), heightAndFold = vec2(0), slope = vec2(0);
  if (max(abs(cycles.x), abs(cycles.y)) <= reach && cycles != ivec2(0)) {
    bool mirrored = cycles.y < 0;
    ivec2 stored = mirrored ? -cycles : cycles;
    WavePair pair = waves[stored.y * (2 * reach + 1) + stored.x + reach];

    vec2 k = cycles.x * stepU + cycles.y * stepV;
    vec2 gradient = vec2(-k.y, k.x);
    // Each gain undoes the blur of the filter that its field is read through.
    float linearGain = sqrt(pair.splineGain);
    float fold = pair.chop * length(k) * linearGain / foldRange;
    vec2 height = heightAt(pair, time, mirrored);
    if (foldsOnly) {
      shift = fold * (height + times(vec2(0, 1), heightAt(pair, secondTime, mirrored)));
    } else {
      shift = times(gradient * (pair.chop * pair.splineGain / length(k)), height);
      heightAndFold = times(vec2(pair.splineGain, fold), height);
      slope = times(gradient * (linearGain / slopeRange), height);
    }
  }
  int index = indexOf(gl_GlobalInvocationID.xy);
  fields[kShift + index] = shift;
  fields[kHeightAndFold + index] = heightAndFold;
  fields[kSlope + index] = slope;
}

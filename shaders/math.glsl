// Small functions that every part uses.

const float kPi = 3.14159265;
const float kTwoPi = 6.28318531;
const float kWaterIndex = 1.34;  // of refraction

float square(float x) { return x * x; }
float saturate(float x) { return clamp(x, 0.0, 1.0); }

// sin(2π turns), to 1e-6. Cards promise far less of sin() outside its first turn.
vec4 sinTurns(vec4 turns) {
  vec4 x = abs(fract(turns - 0.25) - 0.5) - 0.25;
  vec4 s = x * x;
  return x * (6.283164 + s * (-41.337142 + s * (81.340769 - s * 70.993433)));
}

// The point of the unit circle at an angle.
vec2 circle(float turns) { return sinTurns(vec4(turns + 0.25, turns, 0, 0)).xy; }

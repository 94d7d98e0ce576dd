// Cuts plants short, as grazing or mowing would.
#pragma kind modifier

uniform float keep = 0.6;    // 0.02 to 1. The share of each strand that is left.
uniform float ragged = 0.3;  // 0 to 1. How much more some of them lose.
uniform float longest = 0;   // 0 to 5+ m. No plant is left longer than this; 0 is no limit.

Point modify(Plant plant, Point point, Along along) {
  float share = keep * (1 - 0.95 * ragged * random(plant, 200 + along.strand));
  if (longest > 0) share = min(share, longest / max(plant.reach, 1e-6));
  return pointAt(along.t * mix(1, share, plant.mask));
}

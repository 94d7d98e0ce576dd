// How a strand keeps its place on the one that it grows from, when that is bent.

// The first point of the edge that leads to a point of the plant, or of the next if none does.
int mossEdgeAt(int point) { return point % mossPoints == 0 ? point : point - 1; }

// `offset` is from the parent's point, and the edge there has gone from `before` to `after`.
vec3 mossCarried(vec3 offset, vec3 before, vec3 after) {
  return before == after ? offset : turned(offset, unit(before), unit(after));
}

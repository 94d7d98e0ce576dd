// What a modifier can use besides. Its positions are from the root, along the world's axes.
#include "plants/library.glsl"

// Points come in order, from each strand's start to its end.
struct Along {
  int strand;
  float t;    // along the strand, from 0 to 1
  float s;    // along the whole plant
  vec3 edge;  // that led to this point before the modifier; 0 for the first
  vec3 last;  // where the modifier put the point before
};

int mossStrandStart;

Point mossPoint(int index) {
  uvec4 spine = mossSpine(index), coat = mossCoat(index);
  return Point(mossPosition(spine), abs(uintBitsToFloat(coat.x)),
               coat.x >> 31 == 1 ? vec3(0) : unit(mossUnpack(spine.w)), mossColor(coat.z));
}

// Any point of this strand as it was before the modifier.
Point pointAt(float t) {
  float at = saturate(t) * (mossPoints - 1);
  int i = min(int(at), mossPoints - 2);
  Point a = mossPoint(mossStrandStart + i), b = mossPoint(mossStrandStart + i + 1);
  at -= i;
  return Point(mix(a.position, b.position, at), mix(a.width, b.width, at), mix(a.side, b.side, at),
               mix(a.color, b.color, at));
}

// The point with its edge turned to a new heading, and kept as long as it was.
Point headed(Point point, Along along, vec3 heading) {
  if (along.edge == vec3(0)) return Point(along.last, point.width, point.side, point.color);
  heading = unit(heading);
  return Point(along.last + heading * length(along.edge), point.width,
               turned(point.side, unit(along.edge), heading), point.color);
}

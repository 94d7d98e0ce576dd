// Runs a plant type's model over a grid for each variant: see engine/vegetation/element.h.

layout(std430, binding = 5) writeonly buffer MossVertices { vec4 mossVertices[]; };
uniform int mossColumns, mossRows;

void main() {
  int i = int(gl_GlobalInvocationID.x);
  if (i >= mossCount) return;
  vec2 uv = vec2(i % mossColumns, i / mossColumns % mossRows) / vec2(mossColumns - 1, mossRows - 1);
  Vertex vertex = model(i / (mossColumns * mossRows), uv);
  mossVertices[3 * i] = vec4(vertex.position, uv.x);
  mossVertices[3 * i + 1] = vec4(0, 0, 0, uv.y);
  mossVertices[3 * i + 2] = vec4(vertex.color, 0);
}

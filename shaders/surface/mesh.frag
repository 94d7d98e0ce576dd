#version 450
// Records a mesh with no wireframe.
#include "surface/record_mesh.glsl"

void main() { recordMesh(0); }

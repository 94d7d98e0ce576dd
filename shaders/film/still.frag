#version 450
// Prints a still for display, with the glare of a lens.
#define GLARE
#include "film/develop.glsl"

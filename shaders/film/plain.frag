#version 450
// Prints the light as it is.
#include "film/develop.glsl"

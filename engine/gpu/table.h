// A buffer that shaders read through texelFetch. On llvmpipe that gathers a whole vector at once,
// and is eight times as fast as reading a storage block.
#pragma once

#include "engine/gpu/objects.h"

namespace spindrift {

class Table : public Buffer {
 public:
  Table() = default;

  /// `format` is that of a texel, such as GL_RGBA32UI.
  Table(GLenum format, Buffer buffer);

  void bindTexture(GLuint unit) const { glBindTextureUnit(unit, texture_.id()); }

 private:
  GlObject texture_;
};

}  // namespace spindrift

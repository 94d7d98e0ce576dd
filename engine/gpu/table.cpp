#include "engine/gpu/table.h"

namespace spindrift {

Table::Table(GLenum format, Buffer buffer) : Buffer(std::move(buffer)) {
  GLuint name = 0;
  glCreateTextures(GL_TEXTURE_BUFFER, 1, &name);
  texture_ = GlObject(name, [](GLuint texture) { glDeleteTextures(1, &texture); });
  glTextureBuffer(name, format, id());
}

}  // namespace spindrift

#include "engine/gpu/objects.h"

#include <fmt/core.h>

#include <vector>

#include "engine/core/error.h"

namespace spindrift {
namespace {

GLuint created(void (*create)(GLsizei, GLuint*)) {
  GLuint id = 0;
  create(1, &id);
  return id;
}

GLuint createdTexture(GLenum target) {
  GLuint id = 0;
  glCreateTextures(target, 1, &id);
  return id;
}

}  // namespace

Buffer::Buffer(size_t bytes, const void* contents)
    : GlObject(created(glCreateBuffers), [](GLuint id) { glDeleteBuffers(1, &id); }) {
  // OpenGL refuses empty storage.
  glNamedBufferStorage(id(), static_cast<GLsizeiptr>(std::max<size_t>(bytes, 1)),
                       bytes > 0 ? contents : nullptr, 0);
  checkGl("storing geometry");
}

Texture::Texture(const TextureShape& shape)
    : GlObject(createdTexture(shape.layers > 0 ? GL_TEXTURE_2D_ARRAY : GL_TEXTURE_2D),
               [](GLuint id) { glDeleteTextures(1, &id); }),
      shape_(shape) {
  if (shape.layers > 0) {
    glTextureStorage3D(id(), shape.levels, shape.format, shape.size.x, shape.size.y, shape.layers);
  } else {
    glTextureStorage2D(id(), shape.levels, shape.format, shape.size.x, shape.size.y);
  }
  // A texture of integers cannot be filtered, and reads as zero if it is told to be.
  const GLint filter = shape.format == GL_RGBA32UI ? GL_NEAREST : GL_LINEAR;
  glTextureParameteri(id(), GL_TEXTURE_MIN_FILTER,
                      shape.levels > 1 ? GL_LINEAR_MIPMAP_LINEAR : filter);
  glTextureParameteri(id(), GL_TEXTURE_MAG_FILTER, filter);
  glTextureParameteri(id(), GL_TEXTURE_WRAP_S, shape.wrap);
  glTextureParameteri(id(), GL_TEXTURE_WRAP_T, shape.wrap);
  checkGl(fmt::format("making a texture of {}x{}", shape.size.x, shape.size.y));
}

void Texture::write(GLenum type, const void* rgba, int level, int layer) const {
  const int width = std::max(shape_.size.x >> level, 1);
  const int height = std::max(shape_.size.y >> level, 1);
  if (shape_.layers > 0) {
    glTextureSubImage3D(id(), level, 0, 0, layer, width, height, 1, GL_RGBA, type, rgba);
  } else {
    glTextureSubImage2D(id(), level, 0, 0, width, height, GL_RGBA, type, rgba);
  }
}

void Texture::read(GLenum type, std::span<std::byte> rgba) const {
  glGetTextureImage(id(), 0, GL_RGBA, type, static_cast<GLsizei>(rgba.size()), rgba.data());
  checkGl("reading a picture back");
}

Framebuffer::Framebuffer(const std::vector<const Texture*>& colors, const Texture* depthStencil)
    : GlObject(created(glCreateFramebuffers), [](GLuint id) { glDeleteFramebuffers(1, &id); }) {
  std::vector<GLenum> attachments;
  for (const Texture* color : colors) {
    attachments.push_back(GL_COLOR_ATTACHMENT0 + attachments.size());
    glNamedFramebufferTexture(id(), attachments.back(), color->id(), 0);
    size_ = color->shape().size;
  }
  glNamedFramebufferDrawBuffers(id(), static_cast<GLsizei>(attachments.size()), attachments.data());
  if (depthStencil) {
    const bool stencilled = depthStencil->shape().format == GL_DEPTH32F_STENCIL8;
    glNamedFramebufferTexture(id(), stencilled ? GL_DEPTH_STENCIL_ATTACHMENT : GL_DEPTH_ATTACHMENT,
                              depthStencil->id(), 0);
    size_ = depthStencil->shape().size;
  }
  if (glCheckNamedFramebufferStatus(id(), GL_DRAW_FRAMEBUFFER) != GL_FRAMEBUFFER_COMPLETE) {
    throw Error(fmt::format("the graphics driver cannot draw at {}x{}", size_.x, size_.y));
  }
}

void Framebuffer::bind() const {
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, id());
  glViewport(0, 0, size_.x, size_.y);
}

VertexArray::VertexArray()
    : GlObject(created(glCreateVertexArrays), [](GLuint id) { glDeleteVertexArrays(1, &id); }) {}

void VertexArray::attribute(GLuint location, const Buffer& buffer, int floats, size_t offset,
                            size_t stride, bool perInstance) const {
  glVertexArrayVertexBuffer(id(), location, buffer.id(), static_cast<GLintptr>(offset),
                            static_cast<GLsizei>(stride));
  glVertexArrayAttribFormat(id(), location, floats, GL_FLOAT, GL_FALSE, 0);
  glVertexArrayAttribBinding(id(), location, location);
  glVertexArrayBindingDivisor(id(), location, perInstance ? 1 : 0);
  glEnableVertexArrayAttrib(id(), location);
}

int largestTexture() {
  GLint limit = 0;
  glGetIntegerv(GL_MAX_TEXTURE_SIZE, &limit);
  return limit;
}

void checkGl(std::string_view doing) {
  const GLenum error = glGetError();
  if (error == GL_NO_ERROR) return;
  if (error == GL_OUT_OF_MEMORY) throw Error(fmt::format("out of graphics memory while {}", doing));
  throw Error(fmt::format("OpenGL failed with error {:#x} while {}", error, doing));
}

}  // namespace spindrift

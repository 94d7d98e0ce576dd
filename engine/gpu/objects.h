// Owners of OpenGL objects. Each lives and dies with its context current.
#pragma once

#include <epoxy/gl.h>

#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "engine/core/math.h"

namespace spindrift {

/// The name of an OpenGL object, which is deleted with it.
class GlObject {
 public:
  GlObject() = default;
  GlObject(GLuint id, void (*destroy)(GLuint)) : id_(id), destroy_(destroy) {}
  GlObject(GlObject&& other) noexcept { *this = std::move(other); }
  GlObject& operator=(GlObject&& other) noexcept {
    std::swap(id_, other.id_);
    std::swap(destroy_, other.destroy_);
    return *this;
  }
  ~GlObject() {
    if (id_ != 0) destroy_(id_);
  }

  GLuint id() const { return id_; }

 private:
  GLuint id_ = 0;
  void (*destroy_)(GLuint) = nullptr;
};

/// Storage of a fixed size. Throws an Error if the card has no room for it.
class Buffer : public GlObject {
 public:
  Buffer() = default;
  explicit Buffer(size_t bytes, const void* contents = nullptr);

  /// A copy of a contiguous range.
  template <class Range>
  static Buffer of(const Range& values) {
    return Buffer(std::span(values).size_bytes(), values.data());
  }

  void bindStorage(GLuint binding) const {
    glBindBufferBase(GL_SHADER_STORAGE_BUFFER, binding, id());
  }
};

struct TextureShape {
  GLenum format = GL_RGBA8;
  Vec2i size{1, 1};
  int levels = 1;
  int layers = 0;  ///< 0 for a plain texture, and otherwise the length of an array
  GLint wrap = GL_CLAMP_TO_EDGE;
};

/// A linearly filtered texture of a fixed shape. Throws an Error if the card has no room for it.
class Texture : public GlObject {
 public:
  Texture() = default;
  explicit Texture(const TextureShape& shape);

  const TextureShape& shape() const { return shape_; }

  /// Replaces one level of one layer with RGBA values of `type`, such as GL_FLOAT.
  void write(GLenum type, const void* rgba, int level = 0, int layer = 0) const;

  /// Replaces a rectangle of a plain texture with floats of `format`, GL_RED or GL_RGBA.
  void writePart(const Vec2i& corner, const Vec2i& size, GLenum format, const void* floats) const {
    glTextureSubImage2D(id(), 0, corner.x, corner.y, size.x, size.y, format, GL_FLOAT, floats);
  }

  /// The first level, as RGBA values of `type`.
  void read(GLenum type, std::span<std::byte> rgba) const;

  void bind(GLuint unit) const { glBindTextureUnit(unit, id()); }

 private:
  TextureShape shape_{.size = {0, 0}};
};

/// Textures to draw into, all of one size. They must outlive it.
class Framebuffer : public GlObject {
 public:
  Framebuffer() = default;
  explicit Framebuffer(const std::vector<const Texture*>& colors,
                       const Texture* depthStencil = nullptr);

  /// Makes it the target, with a viewport that fills it.
  void bind() const;

 private:
  Vec2i size_{0, 0};
};

class VertexArray : public GlObject {
 public:
  VertexArray();

  /// Feeds `location` with `floats` values from each record of `stride` bytes in `buffer`.
  /// Records advance with each vertex, or with each instance.
  void attribute(GLuint location, const Buffer& buffer, int floats, size_t offset, size_t stride,
                 bool perInstance = false) const;

  void indices(const Buffer& buffer) const { glVertexArrayElementBuffer(id(), buffer.id()); }
  void bind() const { glBindVertexArray(id()); }
};

/// Turns an OpenGL capability on for a scope, so that a cancelled draw leaves none behind.
class Enabled {
 public:
  explicit Enabled(GLenum capability) : capability_(capability) { glEnable(capability); }
  ~Enabled() { glDisable(capability_); }
  Enabled(const Enabled&) = delete;
  Enabled& operator=(const Enabled&) = delete;

 private:
  GLenum capability_;
};

/// The most texels that a texture's side may have.
int largestTexture();

/// Throws an Error if OpenGL has failed since the last check. `doing` completes "while ...".
void checkGl(std::string_view doing);

}  // namespace spindrift

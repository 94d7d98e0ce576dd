// A linked GLSL program, and its uniforms.
#pragma once

#include <initializer_list>
#include <list>
#include <map>
#include <span>
#include <string>
#include <string_view>

#include "engine/gpu/objects.h"
#include "engine/gpu/shader_source.h"

namespace spindrift {

using Vec4f = Imath::V4f;

class Program : public GlObject {
 public:
  /// Each path's extension gives its stage: .vert, .geom, .frag or .comp. Throws an Error that
  /// gives the file and line of each mistake. Each word of `features` is defined as a macro.
  Program(std::initializer_list<std::string_view> paths,
          std::span<const ShaderFile> files = embeddedShaders(), std::string_view features = "");

  /// Sets a uniform. One that the program does not use is ignored, so passes can share a setter.
  void set(const char* name, int value) const;
  void set(const char* name, float value) const;
  void set(const char* name, const Vec2f& value) const;
  void set(const char* name, const Vec3f& value) const;
  void set(const char* name, const Vec4f& value) const;
  void set(const char* name, std::span<const float> values) const;
  void setDouble(const char* name, double value) const;

  void use() const { glUseProgram(id()); }

  /// Runs a compute program over a grid of work groups. Later programs see what it stores in
  /// buffers; any other use of its results needs a barrier of its own.
  void dispatch(int x, int y = 1) const;

  /// Runs a program whose vertex stage covers the viewport with one triangle.
  void cover() const;

 private:
  GLint location(const char* name) const { return glGetUniformLocation(id(), name); }

  VertexArray noVertices_;
};

/// Programs that are compiled when first asked for, since most pictures need only a few. A software
/// driver holds megabytes for each, and features combine without end, so only the latest are kept.
class Programs {
 public:
  static constexpr size_t kMostKept = 32;

  /// It lasts until that many others have been asked for.
  const Program& get(std::initializer_list<std::string_view> paths, std::string_view features = "");

  size_t size() const { return compiled_.size(); }

 private:
  std::list<std::pair<std::string, Program>> compiled_;  ///< the latest first
};

}  // namespace spindrift

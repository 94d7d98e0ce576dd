#include "engine/gpu/program.h"

#include <fmt/core.h>

#include <algorithm>
#include <string>

#include "engine/core/error.h"

namespace spindrift {
namespace {

GLenum stageOf(std::string_view path) {
  if (path.ends_with(".vert")) return GL_VERTEX_SHADER;
  if (path.ends_with(".geom")) return GL_GEOMETRY_SHADER;
  if (path.ends_with(".frag")) return GL_FRAGMENT_SHADER;
  if (path.ends_with(".comp")) return GL_COMPUTE_SHADER;
  throw fileError(path, "a shader's name ends in .vert, .geom, .frag or .comp");
}

std::string logOf(GLuint id, void (*getLog)(GLuint, GLsizei, GLsizei*, GLchar*)) {
  std::string log(size_t{1} << 14, '\0');
  GLsizei length = 0;
  getLog(id, static_cast<GLsizei>(log.size()), &length, log.data());
  log.resize(length);
  return log;
}

GlObject compile(std::string_view path, std::span<const ShaderFile> files,
                 std::string_view features) {
  const ShaderSource source(path, files, features);
  GlObject shader(glCreateShader(stageOf(path)), [](GLuint id) { glDeleteShader(id); });
  const char* text = source.text().c_str();
  glShaderSource(shader.id(), 1, &text, nullptr);
  glCompileShader(shader.id());
  GLint compiled = GL_FALSE;
  glGetShaderiv(shader.id(), GL_COMPILE_STATUS, &compiled);
  if (!compiled) {
    throw Error(fmt::format("the shader {} does not compile: {}", path,
                            source.locate(logOf(shader.id(), glGetShaderInfoLog))));
  }
  return shader;
}

}  // namespace

Program::Program(std::initializer_list<std::string_view> paths, std::span<const ShaderFile> files,
                 std::string_view features)
    : GlObject(glCreateProgram(), [](GLuint id) { glDeleteProgram(id); }) {
  // A deleted shader lives on for as long as it is attached.
  for (const std::string_view path : paths) {
    glAttachShader(id(), compile(path, files, features).id());
  }
  glLinkProgram(id());
  GLint linked = GL_FALSE;
  glGetProgramiv(id(), GL_LINK_STATUS, &linked);
  if (!linked) {
    throw Error(fmt::format("the shader {} does not link: {}", *std::prev(paths.end()),
                            logOf(id(), glGetProgramInfoLog)));
  }
}

void Program::set(const char* name, int value) const {
  glProgramUniform1i(id(), location(name), value);
}

void Program::set(const char* name, float value) const {
  glProgramUniform1f(id(), location(name), value);
}

void Program::set(const char* name, const Vec2f& value) const {
  glProgramUniform2f(id(), location(name), value.x, value.y);
}

void Program::set(const char* name, const Vec3f& value) const {
  glProgramUniform3f(id(), location(name), value.x, value.y, value.z);
}

void Program::set(const char* name, std::span<const float> values) const {
  glProgramUniform1fv(id(), location(name), static_cast<GLsizei>(values.size()), values.data());
}

void Program::set(const char* name, const Vec4f& value) const {
  glProgramUniform4f(id(), location(name), value.x, value.y, value.z, value.w);
}

void Program::setDouble(const char* name, double value) const {
  glProgramUniform1d(id(), location(name), value);
}

void Program::dispatch(int x, int y) const {
  use();
  glDispatchCompute(x, y, 1);
  glMemoryBarrier(GL_SHADER_STORAGE_BARRIER_BIT);
}

void Program::cover() const {
  use();
  noVertices_.bind();
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

const Program& Programs::get(std::initializer_list<std::string_view> paths,
                             std::string_view features) {
  std::string name(features);
  for (const std::string_view path : paths) name.append(" ").append(path);
  const auto found = std::ranges::find(compiled_, name, &std::pair<std::string, Program>::first);
  if (found != compiled_.end()) {
    compiled_.splice(compiled_.begin(), compiled_, found);
  } else {
    compiled_.emplace_front(name, Program(paths, embeddedShaders(), features));
    if (compiled_.size() > kMostKept) compiled_.pop_back();
  }
  return compiled_.front().second;
}

}  // namespace spindrift

#pragma once

#include <epoxy/gl.h>

#include <glm/mat4x4.hpp>
#include <glm/vec4.hpp>
#include <initializer_list>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

#include "tilescape/core/error.hpp"
#include "tilescape/core/math.hpp"

/// Owners of OpenGL objects. All need a current context.
namespace tilescape::gl {

enum class Kind { buffer, texture, framebuffer, vertex_array, program };

class Object {
 public:
  explicit Object(Kind kind);
  Object(Object&& other) noexcept : kind_(other.kind_), name_(std::exchange(other.name_, 0)) {}
  Object& operator=(Object&& other) noexcept {
    std::swap(kind_, other.kind_);
    std::swap(name_, other.name_);
    return *this;
  }
  ~Object();

  operator GLuint() const { return name_; }

 private:
  Kind kind_;
  GLuint name_ = 0;
};

class Program {
 public:
  /// Each stage is its sources in order, with no version line. If `captured` names an output of the
  /// vertex stage, that goes to transform feedback, and there need be no fragment stage.
  [[nodiscard]] static Result<Program> link(std::initializer_list<std::string_view> vertex,
                                            std::initializer_list<std::string_view> fragment,
                                            const char* captured = nullptr);

  /// Must come before any `set`.
  void use() const { glUseProgram(program_); }

  void set(const char* name, int value) const { glUniform1i(find(name), value); }
  void set(const char* name, double value) const { glUniform1f(find(name), float(value)); }
  void set(const char* name, vec2 value) const { glUniform2fv(find(name), 1, &value.x); }
  void set(const char* name, vec3 value) const { glUniform3fv(find(name), 1, &value.x); }
  void set(const char* name, ivec3 value) const { glUniform3iv(find(name), 1, &value.x); }
  void set(const char* name, glm::vec4 value) const { glUniform4fv(find(name), 1, &value.x); }
  void set(const char* name, const glm::mat4& value) const { set(name, std::span(&value, 1)); }
  void set(const char* name, std::span<const glm::mat4> values) const;
  void set_texture(const char* name, int unit, GLuint texture, GLenum type = GL_TEXTURE_2D) const;

 private:
  [[nodiscard]] GLint find(const char* name) const { return glGetUniformLocation(program_, name); }

  Object program_{Kind::program};
};

/// A framebuffer of textures, one for each format. A depth format, if any, comes last.
class Target {
 public:
  Target(ivec2 size, std::initializer_list<GLenum> formats);

  [[nodiscard]] ivec2 size() const { return size_; }
  [[nodiscard]] GLuint texture(std::size_t index) const { return textures_[index]; }

  /// Binds it and sets the viewport to match.
  void bind() const;

 private:
  ivec2 size_;
  Object framebuffer_{Kind::framebuffer};
  std::vector<Object> textures_;
};

/// Runs the program in use, whose vertex stage is `screen.vert`, on every pixel of the viewport.
void cover_viewport();

/// Fails if any call since the last check has.
[[nodiscard]] Result<> status();

}  // namespace tilescape::gl

#include "gl.hpp"

#include <array>
#include <string>

namespace tilescape::gl {
namespace {

/// Returns the compiler's messages.
std::string attach(GLuint program, GLenum stage, std::initializer_list<std::string_view> sources) {
  std::string source = "#version 330 core\n";
  for (const std::string_view part : sources) source += part;
  const char* text = source.c_str();
  const GLuint shader = glCreateShader(stage);
  glShaderSource(shader, 1, &text, nullptr);
  glCompileShader(shader);
  std::array<char, 2048> log{};
  glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
  glAttachShader(program, shader);
  glDeleteShader(shader);
  return log.data();
}

}  // namespace

Object::Object(Kind kind) : kind_(kind) {
  switch (kind) {
    case Kind::buffer:
      glGenBuffers(1, &name_);
      break;
    case Kind::texture:
      glGenTextures(1, &name_);
      break;
    case Kind::framebuffer:
      glGenFramebuffers(1, &name_);
      break;
    case Kind::vertex_array:
      glGenVertexArrays(1, &name_);
      break;
    case Kind::program:
      name_ = glCreateProgram();
      break;
  }
}

Object::~Object() {
  if (name_ == 0) return;
  switch (kind_) {
    case Kind::buffer:
      glDeleteBuffers(1, &name_);
      break;
    case Kind::texture:
      glDeleteTextures(1, &name_);
      break;
    case Kind::framebuffer:
      glDeleteFramebuffers(1, &name_);
      break;
    case Kind::vertex_array:
      glDeleteVertexArrays(1, &name_);
      break;
    case Kind::program:
      glDeleteProgram(name_);
      break;
  }
}

Result<Program> Program::link(std::initializer_list<std::string_view> vertex,
                              std::initializer_list<std::string_view> fragment,
                              const char* captured) {
  Program made;
  std::string messages = attach(made.program_, GL_VERTEX_SHADER, vertex);
  if (fragment.size() > 0) messages += attach(made.program_, GL_FRAGMENT_SHADER, fragment);
  if (captured) glTransformFeedbackVaryings(made.program_, 1, &captured, GL_INTERLEAVED_ATTRIBS);
  glLinkProgram(made.program_);
  GLint linked = GL_FALSE;
  glGetProgramiv(made.program_, GL_LINK_STATUS, &linked);
  if (linked) return made;
  std::array<char, 2048> log{};
  glGetProgramInfoLog(made.program_, log.size(), nullptr, log.data());
  return fail("cannot draw: the OpenGL driver refused a shader: {}{}", messages, log.data());
}

void Program::set(const char* name, std::span<const glm::mat4> values) const {
  glUniformMatrix4fv(find(name), static_cast<GLsizei>(values.size()), GL_FALSE, &values[0][0].x);
}

void Program::set_texture(const char* name, int unit, GLuint texture, GLenum type) const {
  glActiveTexture(GL_TEXTURE0 + unit);
  glBindTexture(type, texture);
  set(name, unit);
}

Target::Target(ivec2 size, std::initializer_list<GLenum> formats) : size_(size) {
  GLint previous = 0;
  glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &previous);
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer_);
  std::vector<GLenum> colours;
  for (const GLenum format : formats) {
    const bool depth = format == GL_DEPTH_COMPONENT32F;
    glBindTexture(GL_TEXTURE_2D, textures_.emplace_back(Kind::texture));
    glTexImage2D(GL_TEXTURE_2D, 0, static_cast<GLint>(format), size.x, size.y, 0,
                 depth ? GL_DEPTH_COMPONENT : GL_RGBA, GL_FLOAT, nullptr);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_CLAMP_TO_EDGE);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_CLAMP_TO_EDGE);
    if (!depth) colours.push_back(GL_COLOR_ATTACHMENT0 + static_cast<GLenum>(colours.size()));
    glFramebufferTexture(GL_DRAW_FRAMEBUFFER, depth ? GL_DEPTH_ATTACHMENT : colours.back(),
                         textures_.back(), 0);
  }
  if (colours.empty()) colours.push_back(GL_NONE);
  glDrawBuffers(static_cast<GLsizei>(colours.size()), colours.data());
  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, previous);
}

void Target::bind() const {
  glBindFramebuffer(GL_FRAMEBUFFER, framebuffer_);
  glViewport(0, 0, size_.x, size_.y);
}

void cover_viewport() {
  const Object no_attributes(Kind::vertex_array);
  glBindVertexArray(no_attributes);
  glDisable(GL_DEPTH_TEST);
  glDrawArrays(GL_TRIANGLES, 0, 3);
}

Result<> status() {
  const GLenum error = glGetError();
  if (error == GL_NO_ERROR) return {};
  if (error == GL_OUT_OF_MEMORY) {
    return fail("cannot draw: OpenGL is out of memory; try a smaller picture or region");
  }
  return fail("cannot draw: OpenGL reported error {:#x}", error);
}

}  // namespace tilescape::gl

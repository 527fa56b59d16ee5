#include "tilescape/look/glsl.hpp"

#include <epoxy/gl.h>

#include <glm/matrix.hpp>

#include "render/patches.hpp"
#include "tilescape/look/colour.hpp"
#include "tilescape/look/draw_mesh.hpp"
#include "tilescape/look/tables.hpp"
#include "tilescape/render/headless_context.hpp"

namespace tilescape::test {
namespace {

constexpr int canvas_side = 64;

constexpr std::string_view vertex_main = R"(
uniform mat3 to_patch;
uniform vec3 corner;
void main() {
  ts_vertex();
  gl_Position = vec4((to_patch * (ts_position - corner)).xy * 2.0 - 1.0, 0.0, 1.0);
})";

constexpr std::string_view fragment_main = R"(
uniform float footprint;
uniform bool normals;
out vec4 colour;
void main() {
  TsShade shade = ts_fragment(footprint);
  colour = normals ? vec4(shade.normal, 1.0) : vec4(shade.albedo, shade.roughness);
})";

/// Draws as a game would, from the public API alone. Its objects go with the context.
class Game {
 public:
  explicit Game(const std::string& preamble) {
    const auto attach = [&](GLenum stage, const std::string& source) {
      const GLuint shader = glCreateShader(stage);
      const char* text = source.c_str();
      glShaderSource(shader, 1, &text, nullptr);
      glCompileShader(shader);
      std::array<char, 2048> log{};
      glGetShaderInfoLog(shader, log.size(), nullptr, log.data());
      EXPECT_STREQ(log.data(), "");
      glAttachShader(program_, shader);
    };
    attach(GL_VERTEX_SHADER, (preamble + vertex_glsl()).append(vertex_main));
    attach(GL_FRAGMENT_SHADER, (preamble + fragment_glsl() + water_glsl()).append(fragment_main));
    glLinkProgram(program_);
    glUseProgram(program_);
    glBindFramebuffer(GL_FRAMEBUFFER, make(glGenFramebuffers));
    const GLuint colour = make(glGenRenderbuffers);
    glBindRenderbuffer(GL_RENDERBUFFER, colour);
    glRenderbufferStorage(GL_RENDERBUFFER, GL_RGBA32F, canvas_side, canvas_side);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_RENDERBUFFER, colour);
    glViewport(0, 0, canvas_side, canvas_side);
  }

  void set(const Look& look) {
    overlays_ = look.overlays;
    const LookTables tables = make_tables(look);
    glActiveTexture(GL_TEXTURE0);
    glBindTexture(GL_TEXTURE_2D, make(glGenTextures));
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA32F, LookTables::table_width, tables.table_height(), 0,
                 GL_RGBA, GL_FLOAT, tables.table.data());
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
    glActiveTexture(GL_TEXTURE1);
    glUniform1i(uniform("ts_look_layers"), 1);
    glBindTexture(GL_TEXTURE_2D_ARRAY, make(glGenTextures));
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    for (int level = 0; tables.side >> level > 0; ++level) {
      glTexImage3D(GL_TEXTURE_2D_ARRAY, level, GL_RGBA8, tables.side >> level, tables.side >> level,
                   tables.layers, 0, GL_RGBA, GL_UNSIGNED_BYTE, tables.levels[level].data());
    }
  }

  /// The patch fills the picture, whose first row is its top.
  [[nodiscard]] std::vector<glm::vec4> draw(const Patch& patch, const Surface& surface,
                                            float footprint, bool normals) const {
    const DrawMesh mesh = make_draw_mesh(surface, {}, overlays_);
    glBindVertexArray(make(glGenVertexArrays));
    upload(GL_ELEMENT_ARRAY_BUFFER, mesh.indices);
    upload(GL_ARRAY_BUFFER, mesh.vertices);
    describe(VertexAttribute::Stream::vertices);
    upload(GL_ARRAY_BUFFER, mesh.coats);
    if (!mesh.coats.empty()) describe(VertexAttribute::Stream::coats);

    const glm::mat3 axes(patch.right, patch.down, glm::cross(patch.right, patch.down));
    const glm::mat3 to_patch = glm::inverse(axes * float(patch.tiles));
    glUniformMatrix3fv(uniform("to_patch"), 1, GL_FALSE, &to_patch[0].x);
    glUniform3fv(uniform("corner"), 1, &patch.corner.x);
    glUniform3iv(uniform("ts_anchor"), 1, &mesh.anchor.x);
    glUniform1f(uniform("footprint"), footprint);
    glUniform1i(uniform("normals"), normals);
    glDrawElements(GL_TRIANGLES, GLsizei(mesh.indices.size()), GL_UNSIGNED_INT, nullptr);
    std::vector<glm::vec4> pixels(std::size_t{canvas_side} * canvas_side);
    glReadPixels(0, 0, canvas_side, canvas_side, GL_RGBA, GL_FLOAT, pixels.data());
    EXPECT_EQ(glGetError(), GLenum{GL_NO_ERROR});
    return pixels;
  }

 private:
  static GLuint make(PFNGLGENBUFFERSPROC generate) {
    GLuint name = 0;
    generate(1, &name);
    return name;
  }

  template <class T>
  static void upload(GLenum binding, const std::vector<T>& values) {
    glBindBuffer(binding, make(glGenBuffers));
    glBufferData(binding, GLsizeiptr(values.size() * sizeof(T)), values.data(), GL_STATIC_DRAW);
  }

  static void describe(VertexAttribute::Stream stream) {
    for (const VertexAttribute& each : vertex_attributes()) {
      if (each.stream != stream) continue;
      glEnableVertexAttribArray(each.location);
      // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes offsets as pointers.
      const auto* offset = reinterpret_cast<const void*>(each.offset);
      glVertexAttribPointer(each.location, each.size, GLenum(each.type), each.normalised,
                            each.stride, offset);
    }
  }

  [[nodiscard]] GLint uniform(const char* name) const {
    return glGetUniformLocation(program_, name);
  }

  HeadlessContext context_ = HeadlessContext::create().value();
  GLuint program_ = glCreateProgram();
  std::vector<Overlay> overlays_;
};

/// No pixel may differ by more than 3 of 255 in sRGB, nor a normal by more than 2 degrees. What
/// difference there is comes from the rounding of texture filters.
void expect_agreement(const Game& game, const Shader& shader, const Patch& patch,
                      const Surface& surface, float footprint = 0.0F) {
  const auto colours = game.draw(patch, surface, footprint, false);
  const auto normals = game.draw(patch, surface, footprint, true);
  const float pixel = float(patch.tiles) / canvas_side;
  vec3 worst(0.0F);
  for (int i = 0; i < canvas_side * canvas_side; ++i) {
    const vec2 place = (vec2(i % canvas_side, i / canvas_side) + 0.5F) * pixel;
    const Shade shade = patch.shade(shader, surface, place, footprint * pixel);
    for (int channel = 0; channel < 3; ++channel) {
      const int off = to_srgb_byte(shade.albedo[channel]) - to_srgb_byte(colours[i][channel]);
      worst.x = std::max(worst.x, float(std::abs(off)));
    }
    worst.y = std::max(worst.y, glm::distance(shade.normal, vec3(normals[i])));
    worst.z = std::max(worst.z, std::abs(shade.roughness - colours[i].a));
  }
  EXPECT_LE(worst.x, 3.0F);
  EXPECT_LE(worst.y, 0.035F);
  EXPECT_LE(worst.z, 0.02F);
}

Look rich_look() {
  const TexturePtr first = noise_texture(1, 16, true);
  const TexturePtr second = noise_texture(2, 12, true);
  Look look{.materials = {{.texture = first, .side_texture = second, .mapping = {7}},
                          {.colour = {0.6F, 0.4F, 0.3F}, .texture = second, .mapping = {3, true}},
                          {.colour = {0.2F, 0.5F, 0.2F}, .roughness = 0.3F}},
            .outline = false};
  for (int i = 0; i < 20; ++i) {
    look.overlays.push_back({.colour = {float(i) / 20, 0.3F, 0.6F},
                             .opacity = 0.3F,
                             .texture = i % 3 == 0 ? first : nullptr,
                             .mapping = {5, i % 2 == 0}});
  }
  look.overlays[0].materials = {1};
  return look;
}

class Glsl : public testing::TestWithParam<const char*> {};

TEST_P(Glsl, AgreesWithTheCpuShaderPixelByPixel) {
  const Look look = rich_look();
  const Shader shader(look, {});
  Game game(GetParam());
  game.set(look);
  for (const Cell origin :
       {Cell(0), Cell(-37, -5, -2), Cell(cell_limit - 32, -cell_limit, -cell_limit)}) {
    SCOPED_TRACE(origin.x);
    const Patch level{origin};
    Surface surface = level.surface();
    for (std::size_t i = 0; i < surface.faces.size(); ++i) surface.faces[i].material = i % 4;
    expect_agreement(game, shader, level, surface);
    expect_agreement(game, shader, level, surface, 1.0F);

    // Normals that fan out take in all three planes, from both sides.
    const Patch slope{origin, {1.3F, 2.1F, 0.7F}, {0.8F, 0.6F, 0.0F}, {0.3F, -0.4F, 0.8F}};
    for (const float up : {1.0F, -1.0F}) {
      surface = slope.surface();
      for (std::size_t i = 0; i < surface.normals.size(); ++i) {
        surface.normals[i] = glm::normalize(vec3(int(i % 5) - 2, up, int(i / 5) - 2));
      }
      expect_agreement(game, shader, slope, surface);
    }

    surface = slope.surface();
    add_biome(surface, 0, [](vec3 at) { return (at.x - 1.3F) / 8; });
    add_biome(surface, 1, [](vec3 at) { return (at.z - 0.7F) / 8; });
    add_biome(surface, 2, [](vec3 at) { return 1.25F - (at.x + at.z) / 8; });
    for (int i = 0; i < 20; ++i) {
      add_overlay(surface, i, [i](vec3 at) { return at[i % 3] / 2 - float(i) / 20; });
    }
    expect_agreement(game, shader, slope, surface);
  }
  const Patch wall{.right = {0, 0, 1}, .down = {0, -1, 0}};
  for (const Shading shading : {Shading::tiled, Shading::sliced}) {
    expect_agreement(game, shader, wall, wall.surface(shading), 1.5F);
  }
}

TEST_P(Glsl, ThePlainProgramAgreesToo) {
  const Look look = red_look();
  Game game(std::string(GetParam()) + "#define TILESCAPE_PLAIN\n");
  game.set(look);
  Surface surface = Patch().surface();
  surface.faces[5].material = 999;
  expect_agreement(game, {look, {}}, {}, surface);
}

INSTANTIATE_TEST_SUITE_P(, Glsl, testing::Values("#version 330 core\n", "#version 300 es\n"),
                         [](const auto& each) { return each.index == 0 ? "Desktop" : "Es"; });

}  // namespace
}  // namespace tilescape::test

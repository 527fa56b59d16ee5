#include "programs.hpp"

#include <array>
#include <tuple>

#include "shaders.hpp"
#include "tilescape/look/glsl.hpp"

namespace tilescape::drawing {
namespace {

Result<gl::Program> terrain_with(std::string_view switches) {
  return gl::Program::link({switches, vertex_glsl(), shaders::mesh_glsl, shaders::terrain_vert},
                           {switches, fragment_glsl(), shaders::terrain_frag});
}

}  // namespace

Result<> Programs::link_terrain() {
  if (terrain) return {};
  return terrain_with("").map([this](gl::Program program) { terrain = std::move(program); });
}

Result<Programs> Programs::link() {
  using namespace shaders;
  using gl::Program;
  constexpr std::string_view plain = "#define TILESCAPE_PLAIN\n";
  const std::string look = vertex_glsl();
  const auto light = [](std::string_view switches, std::string_view sea) {
    return Program::link({screen_vert}, {switches, shadows_glsl, sky_glsl, sunlight_glsl,
                                         water_glsl(), sea, light_frag});
  };
  std::array linked{
      Program::link({plain, look, mesh_glsl, position_vert}, {depth_only_frag}),
      Program::link({plain, look, mesh_glsl, shadows_glsl, daylight_vert}, {}, "seen"),
      Program::link({plain, look, mesh_glsl, position_vert}, {land_frag}),
      Program::link({screen_vert}, {shadows_glsl, shore_frag}),
      terrain_with(plain),
      Program::link({plain, look, mesh_glsl, water_vert}, {water_frag}),
      light("", ""),
      light("#define SEA\n", sea_glsl),
      Program::link({screen_vert}, {resolve_frag}),
  };
  for (const auto& program : linked) {
    if (!program) return fail(program.error());
  }
  return std::apply([](auto&... each) { return Programs{*std::move(each)...}; }, linked);
}

}  // namespace tilescape::drawing

#include "programs.hpp"

#include <array>
#include <tuple>

#include "shaders.hpp"

namespace tilescape::drawing {

Result<Programs> Programs::link() {
  using namespace shaders;
  using gl::Program;
  const auto light = [](std::string_view switches, std::string_view sea) {
    return Program::link({screen_vert},
                         {switches, shadows_glsl, sky_glsl, sunlight_glsl, sea, light_frag});
  };
  std::array linked{
      Program::link({mesh_glsl, position_vert}, {depth_only_frag}),
      Program::link({mesh_glsl, shadows_glsl, daylight_vert}, {}, "seen"),
      Program::link({mesh_glsl, position_vert}, {land_frag}),
      Program::link({screen_vert}, {shadows_glsl, shore_frag}),
      Program::link({mesh_glsl, terrain_vert}, {terrain_frag}),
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

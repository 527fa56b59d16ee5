#include "tilescape/look/glsl.hpp"

#include <fmt/core.h>

#include "glsl_files.hpp"

namespace tilescape {

std::string vertex_glsl() {
  return fmt::format("#define TS_VARYING out\n{}{}", glsl::table_glsl, glsl::vertex_glsl);
}

std::string fragment_glsl() {
  return fmt::format("#define TS_VARYING in\n{}{}{}{}", glsl::table_glsl, glsl::inputs_glsl,
                     glsl::shading_glsl, glsl::fragment_glsl);
}

std::string water_glsl() {
  return std::string(glsl::water_glsl);
}

}  // namespace tilescape

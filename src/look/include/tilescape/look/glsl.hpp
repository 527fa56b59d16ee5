#pragma once

#include <string>

/// Our shading as text, for GLSL 3.30 and GLSL ES 3.00. Put it between your `#version` line and
/// your own code. All of its names start with `ts_`, `Ts` or `TS_`. Defining `TILESCAPE_PLAIN`
/// first gives a quicker program, for meshes with no coats in a look with no textures.
namespace tilescape {

/// Declares the `vertex_attributes`, among them `ts_position`, and `void ts_vertex()`.
[[nodiscard]] std::string vertex_glsl();

/// Declares `TsShade ts_fragment(float footprint)`, which has an `albedo`, a `normal` and a
/// `roughness`. Its uniforms are `ts_look_table` and `ts_look_layers` (see `LookTables`),
/// `ts_anchor` (see `DrawMesh`) and `ts_outline`.
[[nodiscard]] std::string fragment_glsl();

/// Declares `vec4 ts_water(vec3 shallow, vec3 deep, float depth)`, which is `water_colour` for
/// linear colours and a depth in units of `WaterLook::clarity`.
[[nodiscard]] std::string water_glsl();

}  // namespace tilescape

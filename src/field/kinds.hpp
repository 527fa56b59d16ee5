#pragma once

#include <array>
#include <string>
#include <utility>

#include "arithmetic.hpp"
#include "tilescape/field/description.hpp"
#include "tilescape/field/heightmap.hpp"
#include "tilescape/field/noise.hpp"
#include "tilescape/field/operators.hpp"
#include "tilescape/field/patches.hpp"
#include "tilescape/field/shapes.hpp"
#include "tilescape/field/volume.hpp"

/// The kinds of field. Each holds the arguments of the function that makes it: `list` names them,
/// for writing and reading alike, and `make` calls it. These names are in saved worlds, so none may
/// change; see `ParameterWriter::optional` for how to add one.
namespace tilescape::kinds {

struct Constant {
  static constexpr std::string_view kind = "constant";
  float value = 0.0F;

  void list(auto& io) { io("value", value); }
  Result<FieldPtr> make() const { return fields::constant(value); }
};

struct Coordinate {
  static constexpr std::string_view kind = "coordinate";
  int axis = 0;

  void list(auto& io) { io("axis", axis); }
  Result<FieldPtr> make() const {
    return require_within("axis", axis, 0, 2).map([this] { return fields::coordinate(axis); });
  }
};

struct Distance {
  static constexpr std::string_view kind = "distance";
  dvec2 centre{0.0};

  void list(auto& io) { io("centre", centre); }
  Result<FieldPtr> make() const { return fields::distance_from(centre); }
};

struct Sphere {
  static constexpr std::string_view kind = "sphere";
  dvec3 centre{0.0};
  float radius = 0.0F;

  void list(auto& io) {
    io("centre", centre);
    io("radius", radius);
  }
  Result<FieldPtr> make() const { return fields::sphere(centre, radius); }
};

struct Cuboid {
  static constexpr std::string_view kind = "box";
  dvec3 centre{0.0};
  vec3 size{0.0F};
  float rounding = 0.0F;

  void list(auto& io) {
    io("centre", centre);
    io("size", size);
    io("rounding", rounding);
  }
  Result<FieldPtr> make() const { return fields::box(centre, size, rounding); }
};

struct Capsule {
  static constexpr std::string_view kind = "capsule";
  dvec3 from{0.0};
  dvec3 to{0.0};
  float radius = 0.0F;

  void list(auto& io) {
    io("from", from);
    io("to", to);
    io("radius", radius);
  }
  Result<FieldPtr> make() const { return fields::capsule(from, to, radius); }
};

struct Noise {
  static constexpr std::string_view kind = "noise";
  static constexpr std::array<std::string_view, 2> types{"perlin", "value"};
  NoiseOptions options;

  void list(auto& io) {
    io.choice("type", options.kind, types);
    io("dimensions", options.dimensions);
    io("seed", options.seed);
    io("wavelength", options.wavelength);
    io("octaves", options.octaves);
    io("lacunarity", options.lacunarity);
    io("gain", options.gain);
    io("ridged", options.ridged);
    io("amplitude", options.amplitude);
    io("offset", options.offset);
  }
  Result<FieldPtr> make() const { return fields::noise(options); }
};

struct Patches {
  static constexpr std::string_view kind = "patches";
  PatchOptions options;

  void list(auto& io) {
    io("seed", options.seed);
    io("wavelength", options.wavelength);
    io("coverage", options.coverage);
    io("softness", options.softness);
  }
  Result<FieldPtr> make() const { return fields::patches(options); }
};

struct Heights {
  static constexpr std::string_view kind = "heightmap";
  Heightmap map;

  void list(auto& io) {
    io("size", map.size);
    io("spacing", map.spacing);
    io("origin", map.origin);
    io.samples(map.heights);
  }
  Result<FieldPtr> make() { return fields::heightmap(std::move(map)); }
};

struct Densities {
  static constexpr std::string_view kind = "volume";
  Volume volume;

  void list(auto& io) {
    io("size", volume.size);
    io("spacing", volume.spacing);
    io("origin", volume.origin);
    io.samples(volume.densities);
  }
  Result<FieldPtr> make() { return fields::volume(std::move(volume)); }
};

struct Remap {
  static constexpr std::string_view kind = "remap";
  FieldPtr input;
  float scale = 1.0F;
  float offset = 0.0F;

  void list(auto& io) {
    io.input("input", input);
    io("scale", scale);
    io("offset", offset);
  }
  Result<FieldPtr> make() const { return fields::remap(input, scale, offset); }
};

struct Curve {
  static constexpr std::string_view kind = "curve";
  FieldPtr input;
  std::vector<vec2> points;
  bool smooth = true;

  void list(auto& io) {
    io.input("input", input);
    io("points", points);
    io("smooth", smooth);
  }
  Result<FieldPtr> make() const { return fields::curve(input, points, smooth); }
};

struct Ground {
  static constexpr std::string_view kind = "ground";
  FieldPtr height;

  void list(auto& io) { io.input("height", height); }
  Result<FieldPtr> make() const { return fields::ground(height); }
};

struct Combine {
  static constexpr std::string_view kind = "combine";
  static constexpr std::array<std::string_view, 5> operations{"add", "multiply", "unite",
                                                              "intersect", "subtract"};
  detail::Operation operation{};
  FieldPtr a;
  FieldPtr b;
  float blend = 0.0F;

  void list(auto& io) {
    io.choice("operation", operation, operations);
    io.input("a", a);
    io.input("b", b);
    if (operation >= detail::Operation::unite) io("blend", blend);
  }
  Result<FieldPtr> make() const;
};

struct Warp {
  static constexpr std::string_view kind = "warp";
  FieldPtr input;
  std::array<FieldPtr, 3> shifts;

  void list(auto& io) {
    io.input("input", input);
    io.optional_input("x", shifts[0]);
    io.optional_input("y", shifts[1]);
    io.optional_input("z", shifts[2]);
  }
  Result<FieldPtr> make() const { return fields::warp(input, shifts[0], shifts[1], shifts[2]); }
};

struct Named {
  static constexpr std::string_view kind = "named";
  std::string name;
  int version = 0;
  std::span<const FieldPtr> supplied;

  void list(auto& io) {
    io("name", name);
    io("version", version);
  }
  Result<FieldPtr> make() const;
};

class Describer : public ParameterWriter {
 public:
  explicit Describer(FieldDescription& description)
      : ParameterWriter(description.parameters), description_(description) {}

  void input(std::string_view role, const FieldPtr& field) {
    description_.inputs.emplace(role, field);
  }
  void optional_input(std::string_view role, const FieldPtr& field) {
    if (field) input(role, field);
  }
  /// The field that keeps the samples adds them.
  void samples(const std::vector<float>& /*none*/) {}

 private:
  FieldDescription& description_;
};

template <class Kind>
[[nodiscard]] FieldDescription describe(Kind arguments) {
  FieldDescription description{.kind = std::string(Kind::kind)};
  Describer describer(description);
  arguments.list(describer);
  return description;
}

}  // namespace tilescape::kinds

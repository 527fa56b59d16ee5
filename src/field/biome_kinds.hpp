#pragma once

#include <algorithm>

#include "kinds.hpp"
#include "tilescape/field/biomes.hpp"

/// The kinds of field that biomes add; see kinds.hpp.
namespace tilescape::kinds {

/// Lists the length of `items`. One that is read past `most` is left for `make` to refuse.
template <class T>
void list_length(auto& io, std::string_view name, std::vector<T>& items, std::size_t most) {
  std::uint64_t length = items.size();
  io(name, length);
  items.resize(static_cast<std::size_t>(std::min<std::uint64_t>(length, most + 1)));
}

/// Names decide no weight, so they are only counted.
void list_biomes(auto& io, Biomes& biomes) {
  list_length(io, "biomes", biomes.names, max_biomes);
  io.input("map", biomes.map);
  io("band", biomes.band);
  io("wander", biomes.wander);
  io("seed", biomes.seed);
}

struct BiomeRanges {
  static constexpr std::string_view kind = "biome_map";
  std::vector<BiomeRule> rules;
  bool numbers_fit = true;

  void list(auto& io) {
    list_length(io, "rules", rules, max_biome_rules);
    for (std::size_t i = 0; i < rules.size(); ++i) {
      int biome = rules[i].biome;
      io(fmt::format("biome_{}", i), biome);
      rules[i].biome = static_cast<std::uint16_t>(biome);
      numbers_fit = numbers_fit && rules[i].biome == biome;
      std::vector<FieldCondition>& conditions = rules[i].conditions;
      list_length(io, fmt::format("conditions_{}", i), conditions, max_biome_conditions);
      for (std::size_t k = 0; k < conditions.size(); ++k) {
        io.input(fmt::format("field_{}_{}", i, k), conditions[k].field);
        io(fmt::format("range_{}_{}", i, k), conditions[k].range);
      }
    }
  }
  Result<FieldPtr> make() const {
    if (!numbers_fit) return fail("a rule's biome must be from 0 to {}", max_biomes - 1);
    return fields::biome_map(rules);
  }
};

struct BiomePixels {
  static constexpr std::string_view kind = "painted_map";
  ivec2 size{0};
  dvec2 spacing{1.0};
  dvec2 origin{0.0};
  std::vector<float> numbers;

  void list(auto& io) {
    io("size", size);
    io("spacing", spacing);
    io("origin", origin);
    io.samples(numbers);
  }
  Result<FieldPtr> make();
};

struct BiomeWeight {
  static constexpr std::string_view kind = "biome_weight";
  Biomes biomes;
  int biome = 0;

  void list(auto& io) {
    list_biomes(io, biomes);
    io("biome", biome);
  }
  Result<FieldPtr> make() const { return fields::biome_weight(biomes, biome); }
};

struct BiomeMix {
  static constexpr std::string_view kind = "biome_mix";
  Biomes biomes;
  std::vector<FieldPtr> inputs;

  void list(auto& io) {
    list_biomes(io, biomes);
    inputs.resize(biomes.names.size());
    for (std::size_t i = 0; i < inputs.size(); ++i) io.input(fmt::format("input_{}", i), inputs[i]);
  }
  Result<FieldPtr> make() const { return fields::biome_mix(biomes, inputs); }
};

}  // namespace tilescape::kinds

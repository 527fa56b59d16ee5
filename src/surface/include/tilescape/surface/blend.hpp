#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "tilescape/core/buffer.hpp"
#include "tilescape/core/material_id.hpp"

namespace tilescape {

/// A weight of 1.
inline constexpr int full_weight = 255;

/// What a surface is dressed with, beyond its faces' own materials. Weights are a function of a
/// vertex's place in the world alone, so they agree across every edge of a tile or a chunk.
/// Each array holds one whole list after another, for each biome or overlay in turn.
struct Blend {
  /// By number, rising: the biomes that have any weight here. Empty if fewer than two do.
  std::vector<std::uint16_t> biomes;
  /// For each vertex. At a vertex they add up to `full_weight`.
  Buffer<std::uint8_t> biome_weights;
  /// For each face: the material that its voxel would have in that biome. A voxel that was given a
  /// material by an edit has it in all of them.
  Buffer<MaterialId> biome_materials;

  /// By place in `Look::overlays`, rising: those that have any weight here.
  std::vector<std::uint16_t> overlays;
  /// For each vertex.
  Buffer<std::uint8_t> overlay_weights;

  [[nodiscard]] bool empty() const { return biomes.empty() && overlays.empty(); }

  /// The lists of `biomes[i]`, and of `overlays[i]`.
  [[nodiscard]] std::span<const std::uint8_t> weights_of_biome(std::size_t i) const {
    return list(biome_weights, i, biomes.size());
  }
  [[nodiscard]] std::span<const MaterialId> materials_of_biome(std::size_t i) const {
    return list(biome_materials, i, biomes.size());
  }
  [[nodiscard]] std::span<const std::uint8_t> weights_of_overlay(std::size_t i) const {
    return list(overlay_weights, i, overlays.size());
  }

  /// Keeps the arrays' memory.
  void clear() {
    biomes.clear();
    biome_weights.clear();
    biome_materials.clear();
    overlays.clear();
    overlay_weights.clear();
  }

  bool operator==(const Blend&) const = default;

 private:
  template <class T>
  static std::span<const T> list(const Buffer<T>& all, std::size_t i, std::size_t count) {
    return std::span(all).subspan(i * (all.size() / count), all.size() / count);
  }
};

}  // namespace tilescape

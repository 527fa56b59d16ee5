#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilescape/world/recipe.hpp"

/// A recipe as data, for a save or a network. docs/saves.md has the layout.
namespace tilescape {

/// The longest chain of fields made of fields.
inline constexpr int max_described_depth = 1024;
/// The most fields that one sample may need, counting a shared field each time it is used.
inline constexpr std::uint64_t max_described_fields = std::uint64_t{1} << 16;
/// Samples aside.
inline constexpr std::size_t max_description_bytes = std::size_t{16} << 20;

/// What a description refers to by name, and does not hold.
struct HostParts {
  /// Each from `fields::named`. There may be several versions of one name.
  std::vector<FieldPtr> fields;
  /// Each is known by the name in its `traits()`.
  std::vector<MesherPtr> meshers;
  /// Art that the game ships. A texture with one of these names is saved by its name alone.
  std::vector<TexturePtr> textures;
};

struct RecipeDescription {
  /// All but the samples, to which it refers by their digests.
  std::string bytes;
  /// Of each heightmap, volume and picture, by digest: four bytes a sample. They are valid while
  /// the recipe lives.
  std::map<std::uint64_t, std::span<const std::byte>> samples;
};

/// Fails, with the remedy, if `rebuild_recipe` could not make it again: if it is past a limit, or
/// has a field or a mesher of the host's own that has no name.
[[nodiscard]] Result<RecipeDescription> describe(const Recipe& recipe, const HostParts& host = {});

struct SamplesWanted {
  std::uint64_t digest = 0;
  /// From the description, so not to be trusted with memory.
  std::uint64_t count = 0;
  /// For messages, such as "heightmap 1 (200 x 125 samples)".
  std::string label;
};

using SampleSource = std::function<Result<std::vector<float>>(const SamplesWanted& wanted)>;

/// The recipe that was described, bit for bit, with its shared fields still shared. It trusts
/// neither `bytes` nor the samples, and what it returns passes `validate`.
[[nodiscard]] Result<Recipe> rebuild_recipe(std::string_view bytes, const SampleSource& samples,
                                            const HostParts& host = {});

/// Of the content alone: not the region or the wall, nor which equal fields are shared. It is the
/// same on every machine and in every release. A host's own field counts by its name and version,
/// so all that have none count as equal, and a texture by its name. `recipe` must pass `validate`.
[[nodiscard]] std::uint64_t hash(const Recipe& recipe);

}  // namespace tilescape

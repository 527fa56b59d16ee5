#include "tilescape/look/tables.hpp"

#include <algorithm>
#include <map>

#include "texels.hpp"
#include "tilescape/art/built_in_textures.hpp"
#include "tilescape/look/colour.hpp"

namespace tilescape {
namespace {

using glm::vec4;
using look::Content;

constexpr std::size_t most_bytes = std::size_t{512} << 20;
/// Floats hold whole numbers exactly up to here.
constexpr int longest_span = 1 << 24;
constexpr std::size_t entries_a_row = LookTables::table_width / 3;

/// What the table says of a texture, or of the lack of one.
struct Art {
  const Texture* texture = nullptr;
  int colour_layer = -1;
  int normal_layer = -1;
  vec4 mean{1.0F};
  bool has_height = false;
};

/// Gives each texture its layers, however many coats share it.
class Gallery {
 public:
  Art add(const TexturePtr& given) {
    TexturePtr& texture = painted_[given];
    if (!texture) texture = painted(given);
    if (!texture || !look::is_usable(texture->colour)) return {};
    const auto known = std::ranges::find(all_, texture.get(), &Art::texture);
    if (known != all_.end()) return *known;
    Art art{.texture = texture.get(),
            .colour_layer = layers_++,
            .mean = look::mean_of(texture->colour),
            .has_height = std::ranges::any_of(texture->colour.values,
                                              [](const Texel& texel) { return texel[3] != 128; })};
    side_ = std::max(side_, look::side_for(texture->colour));
    if (look::is_usable(texture->normals)) {
      art.normal_layer = layers_++;
      side_ = std::max(side_, look::side_for(texture->normals));
    }
    return all_.emplace_back(art);
  }

  void fill(int most_side, LookTables& out) const {
    out.textured = layers_ > 0;
    out.layers = std::max(layers_, 1);
    out.side = side_;
    const auto texels = [&](int side) { return std::size_t{1} * side * side * out.layers; };
    while (out.side > 1 && (out.side > most_side || texels(out.side) / 3 * 16 > most_bytes)) {
      out.side /= 2;
    }
    for (int side = out.side; side > 0; side /= 2) out.levels.emplace_back(texels(side));
    if (!out.textured) out.levels[0][0] = {};
    for (const Art& art : all_) {
      const ivec2 size = art.texture->colour.size;
      const ivec2 repeats = (std::max(size.x, size.y) + size / 2) / size;
      fill_levels(art.texture->colour, repeats, Content::colours, art.colour_layer, out);
      if (art.normal_layer < 0) continue;
      fill_levels(art.texture->normals, repeats, Content::normals, art.normal_layer, out);
    }
  }

 private:
  static void fill_levels(const Texels& source, ivec2 repeats, Content content, int layer,
                          LookTables& out) {
    const auto part = [&](std::size_t level) {
      const std::size_t size = out.levels[level].size() / out.layers;
      return std::span(out.levels[level]).subspan(layer * size, size);
    };
    look::fill_layer(source, repeats, content, out.side, part(0));
    for (std::size_t level = 1; level < out.levels.size(); ++level) {
      look::halve_layer(part(level - 1), content, out.side >> level, part(level));
    }
  }

  std::map<TexturePtr, TexturePtr> painted_;
  std::vector<Art> all_;
  int layers_ = 0;
  int side_ = 1;
};

using Entry = std::array<vec4, 3>;

Entry entry_of(const Art& art, vec3 tint, float height, const Mapping& mapping, float finish) {
  const int span = std::clamp(mapping.span, 1, longest_span);
  return {vec4(tint, height),
          vec4(art.colour_layer, art.normal_layer, mapping.hide_repeat ? -span : span, finish),
          vec4(glm::sqrt(vec3(art.mean)), art.mean.a)};
}

/// A channel that a texture lacks cannot be made up by a tint.
vec3 tint_of(const Art& art, vec3 colour) {
  return to_linear(colour) / glm::max(vec3(art.mean), 1e-5F);
}

/// Heights are taken from their own means, so that no material always lies under another.
std::array<Entry, 2> entries_of(const Material& material, Gallery& gallery) {
  const Art top = gallery.add(material.texture);
  const Art side = gallery.add(material.side_texture);
  const vec3 tint = tint_of(top, material.colour);
  const auto entry = [&](const Art& art, vec3 its_tint) {
    return entry_of(art, its_tint, 0.5F, material.mapping, material.roughness);
  };
  return {entry(top, tint),
          side.texture ? entry(side, top.texture ? tint : vec3(1.0F)) : entry(top, tint)};
}

std::array<Entry, 2> entries_of(const Overlay& overlay, Gallery& gallery) {
  const Art art = gallery.add(overlay.texture);
  const Entry entry =
      entry_of(art, tint_of(art, overlay.colour), art.has_height ? art.mean.a : 1.0F,
               overlay.mapping, std::clamp(overlay.opacity, 0.0F, 1.0F));
  return {entry, entry};
}

}  // namespace

LookTables make_tables(const Look& look, int most_side) {
  LookTables out;
  Gallery gallery;
  const std::size_t entries = 4 * std::max(look.materials.size(), look.overlays.size());
  const std::size_t rows = (entries + entries_a_row - 1) / entries_a_row + 1;
  const auto missing = entries_of(stone(), gallery);
  const auto add = [&](const auto& coats, std::size_t number) {
    for (const Entry& entry :
         number < coats.size() ? entries_of(coats[number], gallery) : missing) {
      out.table.insert(out.table.end(), entry.begin(), entry.end());
    }
  };
  for (std::size_t number = 0; number < rows * entries_a_row / 4; ++number) {
    add(look.materials, number);
    add(look.overlays, number);
  }
  gallery.fill(most_side, out);
  return out;
}

}  // namespace tilescape

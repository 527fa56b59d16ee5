#include <fmt/format.h>

#include <typeinfo>
#include <utility>

#include "options.hpp"
#include "records.hpp"
#include "tilescape/field/description.hpp"
#include "tilescape/world/recipe_description.hpp"

namespace tilescape {
namespace {

using detail::Record;

bool same_type(const Mesher& a, const Mesher& b) {
  return typeid(a) == typeid(b);
}

/// Lists a recipe's records. It carries on past what could not be saved, since that still hashes.
class Describer {
 public:
  /// With no `host`, every texture goes by its name alone.
  Describer(const Recipe& recipe, const HostParts* host) : host_(host) {
    Record content{.kind = "recipe"};
    content.inputs.emplace("density", add_field(recipe.density, "the density"));
    content.inputs.emplace("grid", add_grid(recipe.grid));
    content.inputs.emplace("mesher", add_mesher(*recipe.mesher));
    for (const Material& material : recipe.look.materials) {
      content.inputs.emplace("materials", add_material(material));
    }
    for (const PaintRule& rule : recipe.paint) {
      content.inputs.emplace("paint", add_rule(rule, recipe.look.materials[rule.material].name));
    }
    for (const Overlay& overlay : recipe.look.overlays) {
      content.inputs.emplace("overlays", add_overlay(overlay, recipe.look.materials));
    }
    if (recipe.biomes) content.inputs.emplace("biomes", add_biomes(*recipe.biomes));
    if (recipe.sea) content.inputs.emplace("sea", add_sea(*recipe.sea, recipe.look.water));
    ParameterWriter(content.parameters)("outline", recipe.look.outline);
    content_place = add(std::move(content));

    Record world{.kind = "world", .inputs = {{"recipe", content_place}}};
    ParameterWriter writer(world.parameters);
    detail::list_extent(writer, recipe);
    add(std::move(world));
  }

  std::vector<Record> records;
  std::size_t content_place = 0;
  std::map<std::uint64_t, std::span<const std::byte>> samples;
  Result<> can_be_rebuilt;

 private:
  std::size_t add(Record record) {
    records.push_back(std::move(record));
    return records.size() - 1;
  }

  std::size_t add_field(const FieldPtr& field, std::string_view user) {
    if (const auto known = places_.find(field); known != places_.end()) return known->second;
    FieldDescription description = field->describe();
    if (!is_field_kind(description.kind)) {
      can_be_rebuilt = fail(
          "{} uses a field of the game's own that has no name; wrap it in "
          "fields::named(name, version, field), and supply that when the world is opened",
          user);
    }
    Record record{.kind = description.kind, .parameters = std::move(description.parameters)};
    for (const auto& [role, input] : description.inputs) {
      record.inputs.emplace(role, add_field(input, user));
    }
    attach(std::as_bytes(description.samples), record);
    return places_[field] = add(std::move(record));
  }

  void attach(std::span<const std::byte> words, Record& record) {
    if (words.empty()) return;
    record.sample_count = words.size() / 4;
    record.sample_digest = detail::digest_of(words);
    samples.emplace(record.sample_digest, words);
  }

  std::size_t add_picture(const Texels& texels) {
    Record record{.kind = "picture"};
    ParameterWriter(record.parameters)("size", texels.size);
    attach(std::as_bytes(std::span(texels.values)), record);
    return add(std::move(record));
  }

  /// Makes `texture`, if there is one, an input of `user`.
  void add_texture(std::string_view role, const TexturePtr& texture, Record& user) {
    if (!texture) return;
    const auto [known, is_new] = texture_places_.try_emplace(texture);
    if (is_new) {
      Record record{.kind = "texture", .parameters = {{"name", texture->name}}};
      ParameterWriter(record.parameters).optional("built_in", texture->built_in, false);
      if (host_ != nullptr && !texture->built_in && !detail::supplied(texture->name, *host_)) {
        record.inputs.emplace("colour", add_picture(texture->colour));
        if (!texture->normals.empty())
          record.inputs.emplace("normals", add_picture(texture->normals));
      }
      known->second = add(std::move(record));
    }
    user.inputs.emplace(role, known->second);
  }

  std::size_t add_name(const std::string& name) {
    return add({.kind = "name", .parameters = {{"name", name}}});
  }

  std::size_t add_overlay(const Overlay& overlay, const std::vector<Material>& materials) {
    const std::string user = fmt::format("the overlay {:?}", overlay.name);
    Record record{.kind = "overlay", .inputs = {{"weight", add_field(overlay.weight, user)}}};
    ParameterWriter writer(record.parameters);
    detail::list_overlay(writer, overlay);
    add_texture("texture", overlay.texture, record);
    for (const MaterialId material : overlay.materials) {
      record.inputs.emplace("materials", add_name(materials[material].name));
    }
    return add(std::move(record));
  }

  std::size_t add_biomes(const Biomes& biomes) {
    Record record{.kind = "biomes", .inputs = {{"map", add_field(biomes.map, "the biomes' map")}}};
    ParameterWriter writer(record.parameters);
    detail::list_biomes(writer, biomes);
    for (const std::string& name : biomes.names) record.inputs.emplace("names", add_name(name));
    return add(std::move(record));
  }

  std::size_t add_sea(const Sea& sea, const WaterLook& water) {
    Record record{.kind = "sea"};
    ParameterWriter writer(record.parameters);
    detail::list_sea(writer, sea, water);
    return add(std::move(record));
  }

  std::size_t add_grid(const Grid& grid) {
    return add({.kind = "square", .parameters = {{"voxel", grid.voxel()}}});
  }

  std::size_t add_mesher(const Mesher& mesher) {
    detail::MesherChoice choice{.name = std::string(mesher.traits().name)};
    const auto namesake = make_mesher(choice.name);
    choice.is_own = !namesake || !same_type(**namesake, mesher);
    choice.options = mesher.options();
    if (choice.is_own && (namesake || choice.name.empty())) {
      can_be_rebuilt = fail(
          "the mesher is the game's own, and has no name of its own; give it one in its traits(), "
          "and supply it when the world is opened");
    } else if (const auto same = make_mesher(choice.name, choice.options); namesake && !same) {
      can_be_rebuilt = fail("the mesher's {}", same.error().message);
    }
    Record record{.kind = "mesher"};
    ParameterWriter writer(record.parameters);
    choice.list(writer);
    return add(std::move(record));
  }

  std::size_t add_material(const Material& material) {
    Record record{.kind = "material"};
    ParameterWriter writer(record.parameters);
    detail::list_material(writer, material);
    add_texture("texture", material.texture, record);
    add_texture("side_texture", material.side_texture, record);
    if (!material.properties.empty()) {
      Record properties{.kind = "properties"};
      for (const auto& property : material.properties) {
        std::visit([&](const auto& value) { properties.parameters.emplace(property.first, value); },
                   property.second);
      }
      record.inputs.emplace("properties", add(std::move(properties)));
    }
    return add(std::move(record));
  }

  std::size_t add_rule(const PaintRule& rule, const std::string& material) {
    Record record{.kind = "rule", .parameters = {{"material", material}}};
    if (rule.slope) ParameterWriter(record.parameters)("slope", *rule.slope);
    if (!rule.biomes.empty()) {
      record.parameters.emplace("biomes",
                                std::vector<double>(rule.biomes.begin(), rule.biomes.end()));
    }
    const std::string user = fmt::format("a paint rule for {:?}", material);
    for (const FieldCondition& condition : rule.conditions) {
      Record test{.kind = "condition", .inputs = {{"field", add_field(condition.field, user)}}};
      ParameterWriter(test.parameters)("range", condition.range);
      record.inputs.emplace("conditions", add(std::move(test)));
    }
    return add(std::move(record));
  }

  const HostParts* host_;
  std::map<FieldPtr, std::size_t> places_;
  std::map<TexturePtr, std::size_t> texture_places_;
};

}  // namespace

Result<RecipeDescription> describe(const Recipe& recipe, const HostParts& host) {
  if (const auto valid = validate(recipe); !valid) return fail(valid.error());
  Describer describer(recipe, &host);
  if (!describer.can_be_rebuilt) return fail(describer.can_be_rebuilt.error());
  std::string bytes = detail::encode_records(describer.records);
  if (const auto readable = detail::decode_records(bytes); !readable) {
    return fail("the recipe is too large: {}", readable.error().message);
  }
  return RecipeDescription{std::move(bytes), std::move(describer.samples)};
}

std::uint64_t hash(const Recipe& recipe) {
  const Describer describer(recipe, nullptr);
  return detail::digests_of(describer.records)[describer.content_place];
}

}  // namespace tilescape

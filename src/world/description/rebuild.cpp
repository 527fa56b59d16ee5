#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>
#include <optional>
#include <utility>

#include "options.hpp"
#include "records.hpp"
#include "tilescape/art/built_in_textures.hpp"
#include "tilescape/field/description.hpp"
#include "tilescape/world/recipe_description.hpp"

namespace tilescape {
namespace {

using detail::Record;

/// A record that is being read, with the inputs that have not been asked for yet.
struct Reading : ParameterReader {
  explicit Reading(const Record& source)
      : ParameterReader(source.parameters), record(source), inputs_left(source.inputs) {}

  std::vector<std::size_t> inputs(std::string_view role) {
    const auto [first, last] = inputs_left.equal_range(role);
    std::vector<std::size_t> places;
    for (auto input = first; input != last; ++input) places.push_back(input->second);
    inputs_left.erase(first, last);
    return places;
  }

  const Record& record;
  decltype(Record::inputs) inputs_left;
};

/// Keeps its first error, and after that returns values that are not to be used.
class Rebuilder {
 public:
  Rebuilder(std::span<const Record> records, const SampleSource& source, const HostParts& host)
      : records_(records),
        source_(source),
        host_(host),
        fields_(records.size()),
        taken_(records.size()) {}

  Result<Recipe> run() {
    for (std::size_t place = 0; place < records_.size(); ++place) {
      if (!is_field_kind(records_[place].kind)) continue;
      auto field = make_field(records_[place]);
      if (!field) return fail(field.error());
      fields_[place] = std::move(*field);
    }
    Recipe recipe;
    Reading world = take(records_.size() - 1, "world");
    detail::list_extent(world, recipe);
    read_content(take(only(world, "recipe"), "recipe"), recipe);
    finish(world);
    if (error_) return fail(*error_);
    return validate(recipe).map([&recipe] { return std::move(recipe); });
  }

 private:
  Result<std::vector<float>> samples_of(const Record& record, std::string label) {
    if (record.sample_count == 0) return {};
    const SamplesWanted wanted{record.sample_digest, record.sample_count, std::move(label)};
    auto loaded = source_(wanted);
    if (loaded && (loaded->size() != wanted.count ||
                   detail::digest_of(std::as_bytes(std::span(*loaded))) != wanted.digest)) {
      return fail("{} is damaged: its samples are not the recipe's", wanted.label);
    }
    return loaded;
  }

  Result<FieldPtr> make_field(const Record& record) {
    FieldDescription description{.kind = record.kind, .parameters = record.parameters};
    for (const auto& [role, place] : record.inputs) {
      if (!description.inputs.emplace(role, field_at(place)).second) {
        keep(fail("the recipe: a {} field has two inputs {:?}", record.kind, role));
      }
    }
    if (error_) return fail(*error_);
    auto samples = samples_of(record, label_of(record));
    if (!samples) return fail(samples.error());
    auto field = rebuild_field(description, std::move(*samples), host_.fields);
    if (!field) return fail("the recipe has {}", field.error().message);
    return field;
  }

  std::string label_of(const Record& record) {
    const auto size = record.parameters.find("size");
    const auto* sides =
        size == record.parameters.end() ? nullptr : std::get_if<std::vector<double>>(&size->second);
    std::string label = fmt::format("{} {}", record.kind, ++sampled_fields_[record.kind]);
    if (sides != nullptr && sides->size() <= 3) {
      label += fmt::format(" ({} samples)", fmt::join(*sides, " x "));
    }
    return label;
  }

  void read_content(Reading content, Recipe& recipe) {
    content("outline", recipe.look.outline);
    recipe.density = field_at(only(content, "density"));
    recipe.grid = read_grid(take(only(content, "grid"), "square"));
    recipe.mesher = read_mesher(take(only(content, "mesher"), "mesher"));
    recipe.look.materials.clear();
    for (const std::size_t place : content.inputs("materials")) {
      recipe.look.materials.push_back(read_material(take(place, "material")));
    }
    // Only so that the rules' look-ups stay cheap: `validate` words the complaint.
    if (recipe.look.materials.size() > max_materials) return;
    for (const std::size_t place : content.inputs("paint")) {
      recipe.paint.push_back(read_rule(take(place, "rule"), recipe));
    }
    for (const std::size_t place : content.inputs("overlays")) {
      recipe.look.overlays.push_back(read_overlay(take(place, "overlay"), recipe));
    }
    if (content.inputs_left.contains("biomes")) {
      recipe.biomes = read_biomes(take(only(content, "biomes"), "biomes"));
    }
    if (content.inputs_left.contains("sea")) {
      Reading sea = take(only(content, "sea"), "sea");
      detail::list_sea(sea, recipe.sea.emplace(), recipe.look.water);
      finish(sea);
    }
    finish(content);
  }

  Texels read_picture(Reading reading, const std::string& name) {
    Texels texels;
    reading("size", texels.size);
    finish(reading);
    if (error_) return {};
    const auto words = samples_of(reading.record, fmt::format("the texture {:?}", name));
    if (!words) keep(fail(words.error()));
    if (!words || words->empty()) return {};
    texels.values.resize(words->size());
    std::memcpy(texels.values.data(), words->data(), std::span(*words).size_bytes());
    return texels;
  }

  TexturePtr read_texture(Reading reading) {
    Texture texture;
    reading("name", texture.name);
    reading.optional("built_in", texture.built_in, false);
    const bool is_held = reading.inputs_left.contains("colour");
    if (is_held)
      texture.colour = read_picture(take(only(reading, "colour"), "picture"), texture.name);
    if (reading.inputs_left.contains("normals")) {
      texture.normals = read_picture(take(only(reading, "normals"), "picture"), texture.name);
    }
    finish(reading);
    if (error_) return nullptr;
    if (texture.built_in) {
      // However many records name one, it is then painted only once.
      TexturePtr& shared = built_in_[texture.name];
      return shared = shared ? shared : value_of(unpainted_texture(texture.name));
    }
    if (is_held) return std::make_shared<const Texture>(std::move(texture));
    TexturePtr own = detail::supplied(texture.name, host_);
    if (!own) {
      keep(
          fail("the recipe has the game's own texture {:?}, and it was not supplied; open the "
               "world in that game, with the texture among the host's parts",
               texture.name));
    }
    return own;
  }

  /// Null if `user` has none in that role.
  TexturePtr texture_of(Reading& user, std::string_view role) {
    if (!user.inputs_left.contains(role)) return nullptr;
    const std::size_t place = only(user, role);
    if (!textures_.contains(place)) textures_[place] = read_texture(take(place, "texture"));
    return textures_[place];
  }

  std::vector<std::string> names_of(Reading& user, std::string_view role) {
    std::vector<std::string> names;
    for (const std::size_t place : user.inputs(role)) {
      Reading reading = take(place, "name");
      reading("name", names.emplace_back());
      finish(reading);
    }
    return names;
  }

  Overlay read_overlay(Reading reading, const Recipe& recipe) {
    Overlay overlay{.weight = field_at(only(reading, "weight"))};
    detail::list_overlay(reading, overlay);
    overlay.texture = texture_of(reading, "texture");
    for (const std::string& name : names_of(reading, "materials")) {
      if (!error_) overlay.materials.push_back(value_of(find_material(recipe, name)));
    }
    finish(reading);
    return overlay;
  }

  Biomes read_biomes(Reading reading) {
    Biomes biomes{.names = names_of(reading, "names"), .map = field_at(only(reading, "map"))};
    detail::list_biomes(reading, biomes);
    finish(reading);
    return biomes;
  }

  Grid read_grid(Reading reading) {
    double voxel = 1.0;
    reading("voxel", voxel);
    finish(reading);
    return value_of(Grid::square(voxel));
  }

  MesherPtr read_mesher(Reading reading) {
    detail::MesherChoice choice;
    choice.list(reading);
    finish(reading);
    if (!choice.is_own) return value_of(make_mesher(choice.name, choice.options));
    for (const MesherPtr& mesher : host_.meshers) {
      if (mesher && mesher->traits().name == choice.name) return mesher;
    }
    keep(
        fail("the recipe has the game's own mesher {:?}, and it was not supplied; open the world "
             "in that game, with the mesher among the host's parts",
             choice.name));
    return nullptr;
  }

  Material read_material(Reading reading) {
    Material material;
    detail::list_material(reading, material);
    material.texture = texture_of(reading, "texture");
    material.side_texture = texture_of(reading, "side_texture");
    if (reading.inputs_left.contains("properties")) {
      const Reading properties = take(only(reading, "properties"), "properties");
      for (const auto& entry : properties.record.parameters) {
        std::visit([&](const auto& value) { set_property(material, entry.first, value); },
                   entry.second);
      }
    }
    finish(reading);
    return material;
  }

  void set_property(Material& material, const std::string& name, const Property& value) {
    material.properties.emplace(name, value);
  }
  void set_property(Material& /*material*/, const std::string& name,
                    const std::vector<double>& /*list*/) {
    keep(fail("the recipe's property {:?} is a list; it may need a newer Tilescape", name));
  }

  PaintRule read_rule(Reading reading, const Recipe& recipe) {
    PaintRule rule;
    std::string name;
    reading("material", name);
    if (reading.record.parameters.contains("slope")) reading("slope", rule.slope.emplace());
    std::vector<double> biomes;
    reading.optional("biomes", biomes, {});
    for (const double biome : biomes) {
      // `validate` refuses a number that has no biome.
      rule.biomes.push_back(
          static_cast<std::uint16_t>(biome >= 0 && biome < max_biomes ? biome : max_biomes));
    }
    for (const std::size_t place : reading.inputs("conditions")) {
      Reading test = take(place, "condition");
      rule.conditions.push_back({field_at(only(test, "field"))});
      test("range", rule.conditions.back().range);
      finish(test);
    }
    finish(reading);
    if (!error_) rule.material = value_of(find_material(recipe, name));
    return rule;
  }

  /// Only fields and textures are shared, so no other record can cost more than its own bytes.
  Reading take(std::size_t place, std::string_view kind) {
    if (records_[place].kind != kind) complain_of_kind(place, kind);
    if (taken_[place]) keep(fail("the recipe uses one {} twice", kind));
    taken_[place] = true;
    return Reading(error_ ? nothing_ : records_[place]);
  }

  FieldPtr field_at(std::size_t place) {
    if (!fields_[place]) complain_of_kind(place, "field");
    return fields_[place];
  }

  std::size_t only(Reading& reading, std::string_view role) {
    const std::vector<std::size_t> places = reading.inputs(role);
    if (places.size() == 1) return places.front();
    keep(fail("the recipe needs one {}, and has {}", role, places.size()));
    return 0;
  }

  void finish(const Reading& reading) {
    const std::string& kind = reading.record.kind;
    if (const auto read = reading.finish(); !read) {
      keep(fail("the recipe has a {} record: {}", kind, read.error().message));
    }
    if (!reading.inputs_left.empty()) {
      keep(fail("the recipe has {:?}, which is unknown; it may need a newer Tilescape",
                reading.inputs_left.begin()->first));
    }
  }

  void complain_of_kind(std::size_t place, std::string_view wanted) {
    if (error_) return;
    keep(fail("the recipe has a {:?} where a {} belongs; it may need a newer Tilescape",
              records_[place].kind, wanted));
  }

  template <class T>
  T value_of(const Result<T>& result) {
    if (!result) keep(fail("the recipe: {}", result.error().message));
    return result.value_or(T{});
  }

  void keep(const tl::unexpected<Error>& error) {
    if (!error_) error_ = error.value();
  }

  std::span<const Record> records_;
  const SampleSource& source_;
  const HostParts& host_;
  std::map<std::size_t, TexturePtr> textures_;
  std::map<std::string, TexturePtr> built_in_;
  std::vector<FieldPtr> fields_;
  std::vector<bool> taken_;
  std::map<std::string, int> sampled_fields_;
  std::optional<Error> error_;
  const Record nothing_{};
};

}  // namespace

Result<Recipe> rebuild_recipe(std::string_view bytes, const SampleSource& samples,
                              const HostParts& host) {
  const auto records = detail::decode_records(bytes);
  if (!records) return fail("the recipe cannot be read: {}", records.error().message);
  return Rebuilder(*records, samples, host).run();
}

}  // namespace tilescape

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <optional>
#include <utility>

#include "options.hpp"
#include "records.hpp"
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
  Rebuilder(std::span<const Record> records, const HostParts& host)
      : records_(records), host_(host), fields_(records.size()), taken_(records.size()) {}

  Result<Recipe> run(const SampleSource& samples) {
    for (std::size_t place = 0; place < records_.size(); ++place) {
      if (!is_field_kind(records_[place].kind)) continue;
      auto field = make_field(records_[place], samples);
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
  Result<FieldPtr> make_field(const Record& record, const SampleSource& source) {
    FieldDescription description{.kind = record.kind, .parameters = record.parameters};
    for (const auto& [role, place] : record.inputs) {
      if (!description.inputs.emplace(role, field_at(place)).second) {
        keep(fail("the recipe: a {} field has two inputs {:?}", record.kind, role));
      }
    }
    if (error_) return fail(*error_);
    std::vector<float> samples;
    if (record.sample_count > 0) {
      const SamplesWanted wanted{record.sample_digest, record.sample_count, label_of(record)};
      auto loaded = source(wanted);
      if (!loaded) return fail(loaded.error());
      if (loaded->size() != wanted.count || detail::digest_of(*loaded) != wanted.digest) {
        return fail("{} is damaged: its samples are not the recipe's", wanted.label);
      }
      samples = std::move(*loaded);
    }
    auto field = rebuild_field(description, std::move(samples), host_.fields);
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
    finish(content);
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

  /// Only fields are shared, so no other record can cost more than its own bytes.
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
  const HostParts& host_;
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
  return Rebuilder(*records, host).run(samples);
}

}  // namespace tilescape

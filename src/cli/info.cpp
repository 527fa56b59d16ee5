#include <fmt/format.h>

#include <cmath>

#include "input.hpp"
#include "json.hpp"
#include "meshing.hpp"

namespace tilescape::cli {
namespace {

/// The same facts for a program and for a person.
struct Description {
  Json json;
  std::string text;

  template <class... Args>
  void line(std::string_view label, fmt::format_string<Args...> format, Args&&... args) {
    text += fmt::format("{:<11}{}\n", label, fmt::format(format, std::forward<Args>(args)...));
  }
};

Description describe(const RecipeFacts& recipe) {
  Description about{.json = {{"kind", "recipe"}, {"seed", recipe.seed}}};
  about.line("kind", "recipe");
  about.line("seed", "{}", recipe.seed);
  return about;
}

Description describe(const HeightmapFacts& map) {
  Description about{.json = {{"kind", "heightmap"},
                             {"format", map.format},
                             {"width", map.size.x},
                             {"height", map.size.y},
                             {"min", map.range.min},
                             {"max", map.range.max},
                             {"voids", map.voids},
                             {"spacing", {map.spacing.x, map.spacing.y}},
                             {"height_range", {map.heights.min, map.heights.max}}}};
  about.line("kind", "heightmap ({})", map.format);
  about.line("samples", "{} x {}, {:g} x {:g} m apart", map.size.x, map.size.y, map.spacing.x,
             map.spacing.y);
  if (map.range != map.heights) about.line("values", "{:g} to {:g}", map.range.min, map.range.max);
  about.line("heights", "{:g} to {:g} m", map.heights.min, map.heights.max);
  about.line("voids", "{}", with_commas(map.voids));
  return about;
}

Description describe(const VolumeFacts& volume) {
  Description about{.json = {{"kind", "volume"},
                             {"size", json_of(volume.size)},
                             {"min", volume.range.min},
                             {"max", volume.range.max}}};
  about.line("kind", "density volume");
  about.line("samples", "{} x {} x {}", volume.size.x, volume.size.y, volume.size.z);
  about.line("densities", "{:g} to {:g}; above 0 is solid", volume.range.min, volume.range.max);
  return about;
}

Description describe(const WorldFacts& world) {
  const std::string content = hash_text(hash(world.saved));
  Description about{
      .json = {{"kind", "world"}, {"edits", world.saved.edit_count}, {"hash", content}}};
  about.line("kind", "saved world");
  about.line("edits", "{}", with_commas(world.saved.edit_count));
  about.line("hash", "{}", content);
  return about;
}

Json describe(const Material& material) {
  const ivec3 rgb = glm::round(material.colour * 255.0F);
  Json properties = Json::object();
  for (const auto& property : material.properties) {
    std::visit([&](const auto& value) { properties[property.first] = value; }, property.second);
  }
  return {{"name", material.name},
          {"colour", fmt::format("#{:02x}{:02x}{:02x}", rgb.r, rgb.g, rgb.b)},
          {"texture", material.texture ? Json(material.texture->name) : Json()},
          {"roundness", material.roundness},
          {"unbreakable", material.unbreakable},
          {"properties", properties}};
}

}  // namespace

Result<Status> run_info(const Arguments& arguments, Console& console) {
  const auto input = load_input(arguments, console);
  if (!input) return fail(input.error());
  const Recipe& recipe = *input->world.recipe;
  Description about = std::visit([](const auto& facts) { return describe(facts); }, input->facts);

  about.json["voxel"] = recipe.grid.voxel();
  about.line("voxel", "{:g} m", recipe.grid.voxel());

  const dvec3 metres = dvec3(recipe.region.size()) * recipe.grid.scale();
  about.json["region"] = {{"from", json_of(recipe.region.min)}, {"to", json_of(recipe.region.max)}};
  about.line("region", "{} ({:g} x {:g} x {:g} m)", to_string(recipe.region), metres.x, metres.y,
             metres.z);

  about.json["mesher"] = recipe.mesher->traits().name;
  about.line("mesher", "{}", recipe.mesher->traits().name);

  about.json["wall"] = recipe.wall;
  about.line("wall", "{}", recipe.wall ? "yes" : "no");

  std::vector<std::string_view> names;
  for (const Material& material : recipe.look.materials) {
    about.json["materials"].push_back(describe(material));
    names.emplace_back(material.name);
  }
  about.line("materials", "{}", fmt::join(names, ", "));

  names.clear();
  for (const Overlay& overlay : recipe.look.overlays) names.emplace_back(overlay.name);
  about.json["overlays"] = names;
  if (!names.empty()) about.line("overlays", "{}", fmt::join(names, ", "));
  about.json["biomes"] = recipe.biomes.value_or(Biomes{}).names;
  if (recipe.biomes) about.line("biomes", "{}", fmt::join(recipe.biomes->names, ", "));
  about.json["sea_level"] = recipe.sea ? Json(recipe.sea->level) : Json();
  if (recipe.sea) about.line("sea level", "{:g} m", recipe.sea->level);

  console.print(arguments.json ? json_line(about.json) : about.text);
  return Status::success;
}

}  // namespace tilescape::cli

#include "field_types.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "tilescape/field/operators.hpp"
#include "tilescape/field/shapes.hpp"
#include "values.hpp"

namespace tilescape {
namespace {

constexpr Limits length{.min = 0.0};
constexpr Limits spacing{Grid::smallest_voxel, Grid::largest_voxel};

/// Joins in a balanced tree, so that a long list is shallow and needs little working memory.
template <class Join>
FieldPtr join_all(std::span<const FieldPtr> parts, Join join) {
  if (parts.size() == 1) return parts.front();
  const std::size_t half = (parts.size() + 1) / 2;
  return join(join_all(parts.first(half), join), join_all(parts.subspan(half), join));
}

float read_length(const RecipeValue& value) {
  return static_cast<float>(value.number(length).value_or(0.0));
}

/// Never empty.
std::vector<FieldPtr> read_parts(const FieldSite& site) {
  const RecipeValue list = site.table.required("of");
  std::vector<FieldPtr> parts = site.reader.read_all(list, site.place + ".of");
  if (parts.empty()) {
    list.expected("a list of at least one field");
    parts.push_back(fields::constant(0.0F));
  }
  return parts;
}

template <NoiseKind Kind>
FieldPtr make_noise(const FieldSite& site) {
  NoiseOptions options = read_noise_options(site.table, 2);
  options.kind = Kind;
  options.seed = noise_seed(site.reader.seed(), read_seed_name(site.table, site.place));
  if (site.next != nullptr) {
    const Linear linear = std::exchange(*site.next, {});
    options.amplitude = linear.scale;
    options.offset = linear.offset;
  }
  return field_or_complain(fields::noise(options), site.table.value());
}

FieldPtr make_sphere(const FieldSite& site) {
  const dvec3 centre = site.table.either("centre", "center").triple().value_or(dvec3(0.0));
  return fields::sphere(centre, read_length(site.table.required("radius")));
}

FieldPtr make_box(const FieldSite& site) {
  const dvec3 centre = site.table.either("centre", "center").triple().value_or(dvec3(0.0));
  const dvec3 size = site.table.required("size").triple(length).value_or(dvec3(0.0));
  const Limits rounding{0.0, std::min({size.x, size.y, size.z}) / 2.0};
  const double radius = site.table["rounding"].number(rounding).value_or(0.0);
  return fields::box(centre, size, static_cast<float>(radius));
}

FieldPtr make_capsule(const FieldSite& site) {
  const float radius = read_length(site.table.required("radius"));
  std::vector<RecipeValue> points = site.table["via"].items();
  points.insert(points.begin(), site.table.required("from"));
  points.push_back(site.table.required("to"));
  std::vector<FieldPtr> links;
  dvec3 from = points.front().triple().value_or(dvec3(0.0));
  for (const RecipeValue& point : std::span(points).subspan(1)) {
    const dvec3 to = point.triple().value_or(from);
    links.push_back(fields::capsule(std::exchange(from, to), to, radius));
  }
  site.reader.count(static_cast<int>(links.size()) - 1, site.table.value());
  return unite_all(links, 0.0F);
}

FieldPtr make_distance(const FieldSite& site) {
  return fields::distance_from(site.table.either("centre", "center").pair().value_or(dvec2(0.0)));
}

template <int Axis>
FieldPtr make_coordinate(const FieldSite& /*site*/) {
  return fields::coordinate(Axis);
}

Result<FieldPtr> load_heightmap(const FieldSite& site) {
  RecipeTable& table = site.table;
  HeightmapSource source{.path = read_path(table.required("file"), site.reader),
                         .size = table["size"].integer_pair(1, cell_limit),
                         .encoding = table["encoding"].text(),
                         .byte_order = table["byte_order"].text()};
  source.spacing = read_spacing(table["spacing"]);
  if (const auto range = table["height_range"].pair()) {
    source.height_range = {static_cast<float>(range->x), static_cast<float>(range->y)};
  }
  const auto origin = table["origin"].pair();
  const auto& load = site.reader.host().load_heightmap;
  if (!table.finish() || !load) return fail("this program does not load heightmaps");
  return load(source).and_then([&](Heightmap map) {
    map.origin = origin.value_or(map.origin);
    site.reader.cover(coverage_of(map));
    return fields::heightmap(std::move(map));
  });
}

Result<FieldPtr> load_volume(const FieldSite& site) {
  RecipeTable& table = site.table;
  const std::filesystem::path path = read_path(table.required("file"), site.reader);
  const auto size = table.required("size").integer_triple(1, cell_limit);
  const auto step = table["spacing"].number(spacing);
  const auto origin = table["origin"].triple();
  const auto& load = site.reader.host().load_volume;
  if (!table.finish() || !load) return fail("this program does not load volumes");
  return load(path, *size).and_then([&](Volume volume) {
    volume.spacing = step.value_or(volume.spacing);
    volume.origin = origin.value_or(volume.origin);
    site.reader.cover(coverage_of(volume));
    return fields::volume(std::move(volume));
  });
}

template <Result<FieldPtr> (*Load)(const FieldSite&)>
FieldPtr make_from_file(const FieldSite& site) {
  return field_or_complain(Load(site), site.table["file"]);
}

FieldPtr make_sum(const FieldSite& site) {
  return join_all(read_parts(site), fields::add);
}

FieldPtr make_product(const FieldSite& site) {
  return join_all(read_parts(site), fields::multiply);
}

FieldPtr make_union(const FieldSite& site) {
  const float blend = read_blend(site.table);
  return unite_all(read_parts(site), blend);
}

FieldPtr make_intersection(const FieldSite& site) {
  return join_all(read_parts(site), [blend = read_blend(site.table)](FieldPtr a, FieldPtr b) {
    return fields::intersect(std::move(a), std::move(b), blend);
  });
}

FieldPtr make_subtraction(const FieldSite& site) {
  const float blend = read_blend(site.table);
  const std::vector<FieldPtr> parts = read_parts(site);
  if (parts.size() == 1) return parts.front();
  return fields::subtract(parts.front(), unite_all(std::span(parts).subspan(1), blend), blend);
}

FieldPtr make_ground(const FieldSite& site) {
  return fields::ground(site.reader.read(site.table.required("height"), site.place + ".height"));
}

struct FieldType {
  std::string_view name;
  FieldPtr (*make)(const FieldSite& site);
};

constexpr auto field_types = std::to_array<FieldType>({
    {"perlin", make_noise<NoiseKind::perlin>},
    {"value", make_noise<NoiseKind::value>},
    {"sphere", make_sphere},
    {"box", make_box},
    {"capsule", make_capsule},
    {"distance", make_distance},
    {"x", make_coordinate<0>},
    {"y", make_coordinate<1>},
    {"z", make_coordinate<2>},
    {"heightmap", make_from_file<load_heightmap>},
    {"volume", make_from_file<load_volume>},
    {"sum", make_sum},
    {"product", make_product},
    {"union", make_union},
    {"intersection", make_intersection},
    {"subtraction", make_subtraction},
    {"ground", make_ground},
});

}  // namespace

FieldPtr make_field(const RecipeValue& type, const FieldSite& site) {
  std::array<std::string_view, field_types.size()> names;
  std::ranges::transform(field_types, names.begin(), &FieldType::name);
  if (const auto index = type.choice(names)) return field_types[*index].make(site);

  const RecipeValue input = site.table["of"];
  if (!input || input.is_list()) {
    site.table.value().complain(fmt::format(
        R"({} needs a "type", such as "perlin" or "sum", or else "of" with one field to modify)",
        in_quotes(site.table.value().key())));
  }
  return site.reader.read(input, site.place + ".of");
}

NoiseOptions read_noise_options(RecipeTable& table, int dimensions) {
  NoiseOptions options;
  options.dimensions = table["dimensions"].integer(2, 3).value_or(dimensions);
  options.wavelength = table["wavelength"].number({1e-6, 1e12}).value_or(options.wavelength);
  options.octaves = table["octaves"].integer(1, max_octaves).value_or(options.octaves);
  options.lacunarity = table["lacunarity"].number({1.0, 4.0}).value_or(options.lacunarity);
  options.gain = static_cast<float>(table["gain"].number({0.0, 2.0}).value_or(options.gain));
  options.ridged = table["ridged"].boolean().value_or(options.ridged);
  return options;
}

std::string read_seed_name(RecipeTable& table, const std::string& place) {
  const auto seed = table["seed"].integer();
  return seed ? fmt::format("#{}", *seed) : place;
}

std::optional<dvec2> read_spacing(const RecipeValue& value) {
  return value.is_number() ? dvec2(value.number(spacing).value_or(1.0)) : value.pair(spacing);
}

float read_blend(RecipeTable& table) {
  return read_length(table["blend"]);
}

FieldPtr unite_all(std::span<const FieldPtr> parts, float blend) {
  return join_all(parts, [blend](FieldPtr a, FieldPtr b) {
    return fields::unite(std::move(a), std::move(b), blend);
  });
}

}  // namespace tilescape

// The .raw, .r16 and .r32 of game engines. They have no header, so the ground itself must show how
// its bytes are laid out.

#include <algorithm>
#include <cmath>
#include <regex>

#include "raw_layout.hpp"
#include "tilescape/io/files.hpp"

namespace tilescape::rasters {
namespace {

/// Levels are unsigned, but a survey's metres are signed. Those lie close to 0 on both sides, so
/// read as unsigned they would leave the middle of the range empty.
bool looks_signed(std::string_view bytes, Layout layout) {
  constexpr std::size_t fewest_samples = 256;
  if (sample_count(layout.size) < fewest_samples) return false;
  layout.type = Type::signed16;
  Interval range{0.0F, 0.0F};
  bool has_voids = false;
  for (int row = 0; row < layout.size.y; ++row) {
    for (const float sample : decode_rows(bytes, layout, row, 1)) {
      has_voids = has_voids || is_void(sample);
      if (is_void(sample)) continue;
      if (std::abs(sample) > 11000.0F) return false;
      range = {std::min(range.min, sample), std::max(range.max, sample)};
    }
  }
  // -1 alone is more likely 65,535: white.
  return range.max > 0.0F && (range.min < -1.0F || has_voids);
}

/// Misread bytes make floats that are huge or minute.
bool is_implausible(float sample) {
  const float size = std::abs(sample);
  return size > 1e9F || (size > 0.0F && size < 1e-20F);
}

/// How much neighbours differ, over how much all samples do: near 0 for ground, about 1 for noise,
/// and more where the values themselves are implausible.
double roughness(std::string_view bytes, const Layout& layout) {
  constexpr int most_bands = 128;
  double steps = 0.0;
  std::vector<float> seen;
  for (int row = 0; row < layout.size.y; row += layout.size.y / most_bands + 1) {
    const auto band = decode_rows(bytes, layout, row, std::min(2, layout.size.y - row));
    const auto top = std::span(band).first(layout.size.x);
    steps += (mean_step(top) + mean_step(band, top.size())) * layout.size.x / 2;
    std::ranges::remove_copy_if(top, std::back_inserter(seen), is_void);
  }
  constexpr double hopeless = 1000.0;
  if (seen.empty()) return hopeless;
  double mean = 0.0;
  for (const float sample : seen) mean += sample;
  mean /= static_cast<double>(seen.size());
  double spread = 0.0;
  for (const float sample : seen) spread += std::abs(sample - mean);
  // Resampling leaves a few minute values in real files too.
  const auto not_zero = std::ssize(seen) - std::ranges::count(seen, 0.0F);
  const bool implausible = 2 * std::ranges::count_if(seen, is_implausible) > not_zero;
  return (spread > 0.0 ? steps / spread : 0.0) + (implausible ? hopeless : 0.0);
}

std::string describe(const Layout& layout) {
  if (layout.type == Type::byte) return "8-bit";
  return fmt::format("{}-endian {}{}", layout.order == ByteOrder::big ? "big" : "little",
                     layout.type == Type::signed16 ? "signed " : "",
                     layout.type == Type::float32 ? "float32" : "16-bit");
}

std::optional<ivec2> size_in_name(const std::string& name) {
  std::smatch match;
  if (!std::regex_search(name, match, std::regex(R"((?:^|\D)(\d{1,9})[xX](\d{1,9})(?!\d))"))) {
    return std::nullopt;
  }
  return ivec2(std::stoi(match[1]), std::stoi(match[2]));
}

std::vector<Type> types_of(const std::string& name) {
  const std::string extension = extension_of(from_utf8(name));
  if (extension == ".r32") return {Type::float32};
  if (extension == ".r16") return {Type::unsigned16};
  return {Type::unsigned16, Type::byte, Type::float32};
}

/// The layouts that use every byte, the more usual first.
std::vector<Layout> layouts_of(const Source& source, std::optional<ivec2> size,
                               std::optional<ByteOrder> only_order) {
  std::vector<Layout> layouts;
  for (const Type type : types_of(source.name)) {
    const auto shape = size ? size : square_of(source.bytes.size(), bytes_in(type));
    if (!shape || sample_count(*shape) * bytes_in(type) != source.bytes.size()) continue;
    layouts.push_back({*shape, type, only_order.value_or(ByteOrder::little)});
    if (!only_order && type != Type::byte) layouts.push_back({*shape, type, ByteOrder::big});
  }
  for (Layout& layout : layouts) {
    if (layout.type == Type::unsigned16 && looks_signed(source.bytes, layout))
      layout.type = Type::signed16;
  }
  return layouts;
}

/// The layout that makes the smoothest ground.
Layout choose(std::string_view bytes, const std::vector<Layout>& layouts, Notes& notes) {
  std::vector<double> scores;
  scores.reserve(layouts.size());
  for (const Layout& layout : layouts) {
    // A tie goes to little-endian, which is by far the commoner.
    scores.push_back(roughness(bytes, layout) * (layout.order == ByteOrder::big ? 1.05 : 1.0));
  }
  const auto best = std::ranges::min_element(scores) - scores.begin();
  const Layout& chosen = layouts[best];
  bool doubtful = false;
  for (std::size_t i = 0; i < layouts.size(); ++i) {
    doubtful = doubtful || (layouts[i].order != chosen.order && scores[i] <= 2 * scores[best]);
  }
  if (doubtful) {
    notes.push_back(fmt::format(
        "The byte order is in doubt, and is taken as {}; set it with --byte-order little or big",
        describe(chosen)));
  } else if (best != 0 || chosen.type == Type::signed16) {
    notes.push_back(fmt::format("The samples are taken as {}, which makes the smoothest ground",
                                describe(chosen)));
  }
  const Layout turned{{chosen.size.y, chosen.size.x}, chosen.type, chosen.order};
  if (std::min(chosen.size.x, chosen.size.y) > 8 && 2 * roughness(bytes, turned) < scores[best]) {
    notes.push_back(fmt::format("The ground would be far smoother with --size {}x{}", turned.size.x,
                                turned.size.y));
  }
  return chosen;
}

}  // namespace

Result<Raster> decode_raw(const Source& source, const HeightmapOptions& options) {
  Raster raster;
  const auto size = options.size ? options.size : size_in_name(source.name);
  auto layouts = layouts_of(source, size, options.byte_order);
  // A WxH in a name may be something else, such as a tile's place or its width in kilometres.
  if (layouts.empty() && !options.size && size && sample_count(*size) * 64 < source.bytes.size()) {
    layouts = layouts_of(source, std::nullopt, options.byte_order);
  }
  if (layouts.empty()) return wrong_length(source, size, types_of(source.name).front());
  const Layout layout = choose(source.bytes, layouts, raster.notes);
  if (const auto checked = checked_size(layout.size.x, layout.size.y); !checked) {
    return fail(checked.error());
  }
  if (layout.size != size) {
    raster.notes.push_back(
        fmt::format("The map is taken to be a square of {0} x {0}; if it is "
                    "not, pass --size WxH",
                    layout.size.x));
  }
  raster.format = "raw " + describe(layout);
  raster.size = layout.size;
  raster.samples = decode_rows(source.bytes, layout, 0, layout.size.y);
  raster.has_unit = layout.type == Type::float32;
  return raster;
}

}  // namespace tilescape::rasters

#include "part_names.hpp"

#include <fmt/format.h>

#include <charconv>

#include "tilescape/store/cell_map.hpp"

namespace tilescape::saves {

std::string samples_part(std::uint64_t digest, std::uint64_t slab) {
  return fmt::format("{}{:016x}/{}", samples_folder, digest, slab);
}

std::string cells_part(const Region& page) {
  return fmt::format("{}{},{},{}", cells_folder, page.min.x, page.min.y, page.min.z);
}

std::optional<Region> page_of(std::string_view name) {
  if (!name.starts_with(cells_folder)) return std::nullopt;
  const char* const end = name.data() + name.size();
  const char* next = &name[cells_folder.size() - 1];
  Cell first{0};
  for (int axis = 0; axis < 3 && next != end; ++axis) {
    next = std::from_chars(next + 1, end, first[axis]).ptr;
  }
  if (!everywhere.contains(first)) return std::nullopt;
  const Region page = cells_of_page(first >> page_shift);
  return cells_part(page) == name ? std::optional(page) : std::nullopt;
}

std::string label_of(std::string_view name) {
  constexpr std::size_t longest = 80;
  if (name == recipe_part) return "the recipe";
  if (const auto page = page_of(name)) {
    const auto [min, max] = *page;
    return fmt::format("the page of cells {},{},{}:{},{},{}", min.x, min.y, min.z, max.x, max.y,
                       max.z);
  }
  if (name.starts_with(attachments_folder)) {
    return fmt::format("the attachment {:?}", name.substr(attachments_folder.size(), longest));
  }
  return fmt::format("the part {:?}", name.substr(0, longest));
}

}  // namespace tilescape::saves

#include <algorithm>
#include <array>

#include "document.hpp"
#include "recipe_texts.hpp"
#include "tilescape/io/recipes.hpp"

namespace tilescape {
namespace {

constexpr auto names = [] {
  std::array<std::string_view, recipe_texts::files.size()> stems;
  std::ranges::transform(recipe_texts::files, stems.begin(), [](const recipe_texts::File& file) {
    return file.name.substr(0, file.name.rfind('.'));
  });
  return stems;
}();

}  // namespace

std::span<const std::string_view> built_in_recipe_names() {
  return names;
}

Result<std::string_view> built_in_recipe(std::string_view name) {
  const auto found = std::ranges::find(names, name);
  if (found != names.end()) return recipe_texts::files[found - names.begin()].text;
  return fail("no built-in recipe is called {}; {}", in_quotes(name), suggestion(name, names));
}

}  // namespace tilescape

#pragma once

#include "raster.hpp"

namespace tilescape::rasters {

/// One line of a table, cut into cells.
struct Row {
  std::size_t line = 0;
  /// NaN for each cell that is not a number.
  std::vector<float> values;
  /// How many cells are numbers or spell a void, as NA does; and how many are other text.
  std::size_t numbers = 0;
  std::size_t texts = 0;
  /// One past the last cell that is not empty.
  std::size_t used = 0;
  /// The first cell that is not empty, what it holds, and whether that is text.
  std::size_t first = 0;
  std::string_view first_cell;
  bool labelled = false;
  /// The first cell of text after that one.
  std::size_t stray_column = 0;
  std::string_view stray_cell;

  [[nodiscard]] bool is_blank() const { return used == 0; }
};

/// Finds the separator and cuts `text`, which the rows point into, at it. Empty lines and comments
/// are left out; a line of nothing but separators is a blank row.
[[nodiscard]] Result<std::vector<Row>> read_rows(std::string_view text);

}  // namespace tilescape::rasters

// A table of heights, as pandas, R, NumPy and spreadsheets write one. The work is in telling the
// heights from the titles, column names and row names around them.

#include <algorithm>
#include <array>
#include <cmath>
#include <functional>
#include <set>
#include <span>

#include "table_rows.hpp"
#include "text.hpp"

namespace tilescape::rasters {
namespace {

using Values = std::vector<float>;

/// The rows that hold numbers, and of those the columns from `left` up to `right`.
struct Table {
  std::span<const Row> rows;
  std::size_t left = 0;
  std::size_t right = 0;

  /// Empty past the table's end.
  [[nodiscard]] Values row(std::size_t index) const {
    if (index >= rows.size()) return {};
    const auto cells = std::span(rows[index].values).subspan(left, right - left);
    return {cells.begin(), cells.end()};
  }

  [[nodiscard]] Values column(std::size_t index) const {
    Values cells;
    if (left + index >= right) return cells;
    for (const Row& each : rows) cells.push_back(each.values[left + index]);
    return cells;
  }
};

/// True for 0, 1, 2... and for coordinates such as 500, 530, 560...
bool steps_evenly(std::span<const float> values) {
  if (values.size() < 2) return values.size() == 1 && !std::isnan(values[0]);
  const float step = (values.back() - values.front()) / static_cast<float>(values.size() - 1);
  const auto is_uneven = [step](float a, float b) {
    return !(std::abs(b - a - step) < std::abs(step) / 8);
  };
  return std::ranges::adjacent_find(values, is_uneven) == values.end();
}

bool counts_from(float first, std::span<const float> values) {
  return std::ranges::all_of(values, [&first](float value) { return value == first++; });
}

/// True if `edge` numbers the rows or columns beside it. A ramp can count too, but the ground next
/// to it then carries the ramp on.
bool is_numbering(const Values& edge, const Values& second, const Values& third) {
  if (second.empty() || edge.size() < (third.empty() ? 3 : 2)) return false;
  const bool from_zero = counts_from(0.0F, edge);
  if (!from_zero && !counts_from(1.0F, edge)) return false;
  if (third.empty()) return !counts_from(second[0], second);
  double jump = 0.0;
  double next_jump = 0.0;
  double bend = 0.0;
  for (std::size_t i = 0; i < edge.size(); ++i) {
    if (std::isnan(second[i] + third[i])) return true;
    jump += std::abs(second[i] - edge[i]);
    next_jump += std::abs(third[i] - second[i]);
    bend += std::abs(edge[i] - 2 * second[i] + third[i]);
  }
  return from_zero ? jump > 0.0 && bend > jump / 100 : jump > 3 * next_jump;
}

/// Removes the lines of text above and below the numbers. Returns the last one above, which may
/// name the columns.
Row strip_text(std::vector<Row>& rows, Notes& notes) {
  std::vector<const Row*> numeric;
  for (const Row& row : rows) {
    if (row.numbers > 0) numeric.push_back(&row);
  }
  const Row typical = *numeric[numeric.size() / 2];
  const auto is_text = [&typical](const Row& row) {
    const std::size_t label = row.labelled && typical.labelled ? 1 : 0;
    return row.texts > label && row.texts - label >= row.numbers;
  };
  const auto is_title = [&](const Row& row) {
    return is_text(row) || (row.numbers == 0 && row.texts > 0);
  };
  const auto is_data = [&](const Row& row) { return !row.is_blank() && !is_title(row); };

  Row names;
  const auto top = std::ranges::find_if(rows, is_data);
  if (top == rows.end()) return names;
  // Below the heights only a remark is let pass: a row of text there is more likely damaged.
  while (!rows.empty()) {
    auto last = std::find_if_not(rows.rbegin(), rows.rend(), std::mem_fn(&Row::is_blank));
    if (!is_title(*last) || (last->texts + last->numbers) * 2 > typical.values.size()) break;
    notes.push_back(fmt::format("Line {} is text, and is left out", last->line));
    rows.erase(std::prev(last.base()), rows.end());
  }
  const auto above = std::find_if(std::make_reverse_iterator(top), rows.rend(), is_title);
  if (above == rows.rend()) return names;
  names = *above;
  notes.push_back(fmt::format("Heights start below the heading on line {}", names.line));
  rows.erase(rows.begin(), above.base());
  return names;
}

/// A line of bare separators is a spreadsheet's blank row. It is a row of voids only in a table
/// whose first column has empty cells for voids elsewhere too.
void strip_blank_rows(std::vector<Row>& rows, Notes& notes) {
  const Row& top = *std::ranges::find_if_not(rows, &Row::is_blank);
  const bool has_corner = top.first > 0 && steps_evenly(std::span(top.values).subspan(top.first)) &&
                          top.used - top.first > 1;
  std::set<std::size_t> starts;
  for (const Row& row : rows) {
    const bool is_header = has_corner && &row == &top;
    if (!row.is_blank() && !is_header) starts.insert(row.first);
  }
  const std::size_t width = top.values.size();
  const auto count = std::erase_if(rows, [&](const Row& row) {
    return row.is_blank() && (starts.size() < 2 || row.values.size() != width);
  });
  if (count > 0) {
    notes.push_back(fmt::format("Blank rows are left out ({}); write NA for a void", count));
  }
}

/// Fails unless the rows are all as long as the first, but for separators at their ends.
Result<Table> frame(const std::vector<Row>& rows, const Row& names, Notes& notes) {
  Table table{.rows = rows, .left = rows.front().values.size()};
  for (const Row& row : rows) {
    if (row.is_blank()) continue;
    table.left = std::min(table.left, row.first);
    table.right = std::max(table.right, row.used);
  }
  std::size_t shortest = rows.front().values.size();
  for (const Row& row : rows) {
    shortest = std::min(shortest, row.values.size());
    if (row.values.size() >= table.right) continue;
    const Row& longest = *std::ranges::find(rows, table.right, &Row::used);
    return fail(
        "line {} has {} cells and line {} has {}, so the file is cut off or a row is uneven; every "
        "row needs a cell for each column",
        row.line, row.values.size(), longest.line, longest.used);
  }
  // A column with a name and no heights is a column of voids.
  if (names.texts > 1 && names.used <= shortest) {
    table.left = std::min(table.left, names.first);
    table.right = std::max(table.right, names.used);
  }
  if (table.left > 0 || table.right < shortest) {
    notes.emplace_back("Empty columns at the sides are left out; write NA for a void");
  }
  return table;
}

/// R's write.table gives the row names no cell in the header. Where the column names are numbers,
/// this supplies it.
void add_missing_corner(std::vector<Row>& rows) {
  Row& top = rows.front();
  if (rows.size() < 2 || top.values.size() + 1 != rows[1].used) return;
  if (!counts_from(0.0F, top.values) && !counts_from(1.0F, top.values)) return;
  top.values.insert(top.values.begin(), void_sample);
  ++top.first;
  ++top.used;
}

/// True if the first row is an empty or named corner and then numbers that name the columns.
bool has_numbered_corner(const Table& table) {
  if (table.rows.size() < 2 || table.right - table.left < 2) return false;
  const Values top = table.row(0);
  const Values side = table.column(0);
  const auto heads = std::span(top).subspan(1);
  const auto names = std::span(side).subspan(1);
  if (!std::isnan(top[0]) || !steps_evenly(heads)) return false;
  if (counts_from(0.0F, heads) || counts_from(1.0F, heads) || table.rows[1].labelled) return true;
  // Any two numbers step evenly.
  return steps_evenly(names) && std::max(heads.size(), names.size()) > 2;
}

bool has_row_names(const Table& table, const Row& names) {
  if (table.right - table.left < 2) return false;
  if (std::ranges::all_of(table.rows, &Row::labelled)) return true;
  // The header has an empty first cell, or none at all, over the row names.
  const std::size_t named = names.texts + names.numbers;
  if (named + 1 == table.right - table.left && (named > 1 || names.first > table.left)) return true;
  constexpr auto index_names =
      std::to_array<std::string_view>({"index", "row", "id", "y", "lat", "latitude"});
  const bool named_index =
      std::ranges::find(index_names, lower_case(names.first_cell)) != index_names.end();
  return (named_index && steps_evenly(table.column(0))) ||
         is_numbering(table.column(0), table.column(1), table.column(2));
}

/// Each time that pandas reads a file and writes it back, it adds its index again.
bool repeats_index(const Table& table, const Row& names) {
  if (table.right - table.left < 3) return false;
  const std::size_t heading = table.rows.front().first >= table.left + 2 ? 1 : 0;
  if (heading == 0 && names.first < table.left + 2) return false;
  const std::array columns{table.column(0), table.column(1)};
  return std::ranges::all_of(columns, [heading](const Values& column) {
    return counts_from(0.0F, std::span(column).subspan(heading));
  });
}

void strip_numbering(Table& table, const Row& names, Notes& notes) {
  while (repeats_index(table, names)) ++table.left;
  const bool corner = has_numbered_corner(table);
  const bool names_columns = names.texts > 1 && names.used + 1 >= table.right;
  if (corner || (!names_columns && is_numbering(table.row(0), table.row(1), table.row(2)))) {
    notes.push_back(fmt::format("Line {} is taken to number the columns, and is left out",
                                table.rows.front().line));
    table.rows = table.rows.subspan(1);
  }
  if (corner || has_row_names(table, names)) {
    notes.emplace_back("The first column is taken to name the rows, and is left out");
    ++table.left;
  }
}

/// Three columns in which one of the first two repeats while the other steps on are x, y and z.
bool lists_points(const Table& table) {
  if (table.right - table.left != 3 || table.rows.size() < 4) return false;
  const auto is_grid = [](const Values& slow, const Values& fast) {
    const auto change = std::ranges::adjacent_find(slow, std::not_equal_to());
    const auto run = change - slow.begin() + 1;
    return change != slow.end() && run > 1 && steps_evenly(std::span(fast).first(run)) &&
           std::equal(fast.begin() + run, fast.end(), fast.begin());
  };
  return is_grid(table.column(0), table.column(1)) || is_grid(table.column(1), table.column(0));
}

Result<> check_cells(const Table& table) {
  for (const Row& row : table.rows) {
    const bool in_first = row.labelled && row.first >= table.left;
    if (!in_first && row.stray_cell.empty()) continue;
    return fail("line {}, column {}: {} is not a height; write a number, or NA for a void",
                row.line, (in_first ? row.first : row.stray_column) + 1,
                excerpt(in_first ? row.first_cell : row.stray_cell));
  }
  if (lists_points(table)) {
    return fail(
        "lists points as x, y and z; pivot it so that each cell is a height, or convert it with "
        "gdal_translate");
  }
  return {};
}

}  // namespace

Result<Raster> decode_table(const Source& source, const HeightmapOptions& /*options*/) {
  auto rows = read_rows(source.bytes);
  if (!rows) return fail(rows.error());
  if (std::ranges::none_of(*rows, &Row::numbers)) {
    return fail("holds no numbers; a table needs one height in each cell");
  }
  Raster raster{.format = "table"};
  const Row names = strip_text(*rows, raster.notes);
  strip_blank_rows(*rows, raster.notes);
  add_missing_corner(*rows);
  auto table = frame(*rows, names, raster.notes);
  if (!table) return fail(table.error());
  strip_numbering(*table, names, raster.notes);
  if (const auto checked = check_cells(*table); !checked) return fail(checked.error());
  note_open_end(source.bytes, raster.notes);

  raster.size = ivec2(table->right - table->left, table->rows.size());
  raster.samples.reserve(sample_count(raster.size));
  for (std::size_t i = 0; i < table->rows.size(); ++i) {
    const Values heights = table->row(i);
    raster.samples.insert(raster.samples.end(), heights.begin(), heights.end());
  }
  if (raster.size.x <= 4 && raster.size.y > 16 * raster.size.x) {
    raster.notes.emplace_back("Each cell is read as a height, and no column as a coordinate");
  }
  return raster;
}

}  // namespace tilescape::rasters

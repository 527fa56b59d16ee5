#include "table_rows.hpp"

#include <algorithm>
#include <array>

#include "text.hpp"

namespace tilescape::rasters {
namespace {

/// `#N/A` and `#DIV/0!` are a spreadsheet's cells.
bool is_comment(std::string_view line) {
  if (!line.starts_with('#') || line.starts_with("#N/A")) return false;
  const std::string_view cell = line.substr(0, line.find_first_of(",;\t "));
  return !cell.ends_with('!') && !cell.ends_with('?');
}

bool spells_void(std::string_view cell) {
  constexpr auto spellings =
      std::to_array<std::string_view>({"na", "n/a", "#n/a", "<na>", "null", "none", "--"});
  return std::ranges::find(spellings, lower_case(cell)) != spellings.end();
}

/// A space stands for any run of blanks.
char separator_of(std::string_view line) {
  std::string unquoted;
  bool in_quotes = false;
  for (const char letter : line) {
    in_quotes = in_quotes != (letter == '"');
    unquoted += in_quotes ? '"' : letter;
  }
  for (const char separator : {';', '|'}) {
    if (unquoted.find(separator) != nowhere) return separator;
  }
  if (unquoted.find('\t') != nowhere && unquoted.find(",\t") == nowhere) return '\t';
  // In "1,5 2,5" the commas are decimal marks; in "1, 5" and "row 1,5,2" they part cells.
  const std::size_t commas = std::ranges::count(unquoted, ',');
  std::size_t gaps = 0;
  const std::string_view words = trimmed(unquoted);
  for (std::size_t i = 1; i + 1 < words.size(); ++i) {
    if (words[i] == ' ' && words[i - 1] != ',' && words[i - 1] != ' ' && words[i + 1] != ',')
      ++gaps;
  }
  const bool starts_with_label = words.find_first_of("+-.0123456789\"") != 0;
  return commas > 0 && (gaps == 0 || commas > gaps + 1 || starts_with_label) ? ',' : ' ';
}

/// Titles and footers may hold any punctuation, so the line with the most digits decides.
char find_separator(Lines lines) {
  constexpr std::size_t lines_to_try = 32;
  std::string_view best;
  std::ptrdiff_t best_score = std::numeric_limits<std::ptrdiff_t>::min();
  for (auto line = lines.next(); line && lines.number() <= lines_to_try; line = lines.next()) {
    if (trimmed(*line).empty() || is_comment(*line)) continue;
    const auto score =
        std::ranges::count_if(*line, [](char letter) { return letter >= '0' && letter <= '9'; }) -
        4 * std::ranges::count_if(*line, [](char letter) { return letter >= 'A'; });
    if (score < best_score) continue;
    best = *line;
    best_score = score;
  }
  return separator_of(best);
}

/// Takes the next cell, and its separator, off the front of `line`, which is nothing after the
/// last.
std::string_view take_cell(std::optional<std::string_view>& line, char separator) {
  const std::string_view rest = *line;
  std::size_t end = 0;
  for (bool in_quotes = false; end < rest.size(); ++end) {
    if (rest[end] == '"') in_quotes = !in_quotes;
    if (!in_quotes && (rest[end] == separator || (separator == ' ' && rest[end] == '\t'))) break;
  }
  if (end == rest.size()) {
    line.reset();
  } else {
    line = separator == ' ' ? trimmed(rest.substr(end)) : rest.substr(end + 1);
  }
  const std::string_view cell = trimmed(rest.substr(0, end));
  const bool is_quoted = cell.size() >= 2 && cell.front() == '"' && cell.back() == '"';
  return is_quoted ? trimmed(cell.substr(1, cell.size() - 2)) : cell;
}

void read_cells(std::string_view text, char separator, NumberReader& numbers, Row& row) {
  for (std::optional line = separator == ' ' ? trimmed(text) : text; line;) {
    const std::string_view cell = take_cell(line, separator);
    const std::size_t column = row.values.size();
    const auto value = numbers.read(cell, row.line);
    row.values.push_back(value ? static_cast<float>(*value) : void_sample);
    // pandas writes this for a heading that was empty when it read the file.
    if (cell.empty() || cell.starts_with("Unnamed: ")) continue;
    const bool is_text = !value && !spells_void(cell);
    ++(is_text ? row.texts : row.numbers);
    if (row.is_blank()) {
      row.first = column;
      row.first_cell = cell;
      row.labelled = is_text;
    } else if (is_text && row.stray_cell.empty()) {
      row.stray_column = column;
      row.stray_cell = cell;
    }
    row.used = column + 1;
  }
}

}  // namespace

Result<std::vector<Row>> read_rows(std::string_view text) {
  auto lines = Lines::of(text);
  if (!lines) return fail(lines.error());
  const char separator = find_separator(*lines);
  NumberReader numbers;
  std::vector<Row> rows;
  std::size_t cells = 0;
  while (const auto line = lines->next()) {
    if (trimmed(*line).empty() || is_comment(*line)) continue;
    Row row{.line = lines->number()};
    if (!rows.empty()) row.values.reserve(std::min(rows.back().values.size(), line->size() + 1));
    read_cells(*line, separator, numbers, row);
    cells += row.values.size();
    rows.push_back(std::move(row));
    if (cells > max_raster_samples || rows.size() > max_table_rows) {
      return fail("is past the limit of {} rows or {} cells; crop the map or scale it down",
                  max_table_rows, max_raster_samples);
    }
  }
  if (const auto checked = numbers.check(separator == ';'); !checked) return fail(checked.error());
  return rows;
}

}  // namespace tilescape::rasters

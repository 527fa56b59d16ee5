#include <algorithm>
#include <utility>

#include "edit_reader.hpp"
#include "ops.hpp"
#include "tilescape/io/edit_lists.hpp"
#include "tilescape/io/files.hpp"

namespace tilescape {
namespace {

template <std::size_t Index = 0>
Edit blank_edit(std::size_t op) {
  if constexpr (Index + 1 < std::variant_size_v<Edit>) {
    if (op != Index) return blank_edit<Index + 1>(op);
  }
  return Edit(std::in_place_index<Index>);
}

/// Adds the cells in the edit's reach to `cells`.
Result<Edit> parse_line(std::string_view line, const Recipe& recipe, double& cells) {
  if (line.size() > max_edit_line_bytes) {
    return fail("it has {} bytes, and the limit is {}", line.size(), max_edit_line_bytes);
  }
  const auto members = edit_lists::parse_members(line);
  if (!members) return fail(members.error());
  edit_lists::EditReader reader(*members, recipe);
  const auto op = reader.op();
  if (!op) return fail(op.error());
  Edit edit = blank_edit(*op);
  std::visit([&reader](auto& kind) { edit_lists::list_edit(reader, kind); }, edit);
  return reader.finish(edit_lists::op_names[*op])
      .and_then([&] { return reach_of(edit, recipe); })
      .map([&](const Region& reach) {
        cells += reach.volume();
        return std::move(edit);
      });
}

/// Takes the first line off `text`. It ends with LF, CR or both, none of which JSON text can hold.
std::string_view take_line(std::string_view& text) {
  const auto end = std::ranges::find_if(text, [](char c) { return c == '\n' || c == '\r'; });
  const std::string_view line(text.begin(), end);
  text.remove_prefix(line.size());
  if (text.starts_with('\r')) text.remove_prefix(1);
  if (text.starts_with('\n')) text.remove_prefix(1);
  return line;
}

}  // namespace

Result<Edit> parse_edit(std::string_view line, const Recipe& recipe) {
  double cells = 0.0;
  return parse_line(line, recipe, cells);
}

Result<std::vector<Edit>> parse_edit_list(std::string_view text, const Recipe& recipe) {
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  std::vector<Edit> edits;
  double cells = 0.0;
  for (std::size_t number = 1; !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (line.find_first_not_of(" \t") == std::string_view::npos) continue;
    auto edit = parse_line(line, recipe, cells);
    if (!edit) return fail("line {}: {}", number, edit.error().message);
    if (edits.size() == max_list_edits || cells > max_list_cells) {
      return fail("line {}: a list may have {} edits, which may reach {} cells in all; split it",
                  number, max_list_edits, max_list_cells);
    }
    edits.push_back(std::move(*edit));
  }
  return edits;
}

Result<std::vector<Edit>> read_edit_list(const std::filesystem::path& path, const Recipe& recipe) {
  const auto text = read_file(path, max_edit_list_bytes);
  if (!text) return fail(text.error());
  auto edits = parse_edit_list(*text, recipe);
  if (!edits) return fail("{}: {}", to_utf8(path), edits.error().message);
  return edits;
}

}  // namespace tilescape

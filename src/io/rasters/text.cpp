#include "text.hpp"

#include <algorithm>
#include <charconv>

namespace tilescape::rasters {
namespace {

std::optional<double> plain_number(std::string_view text) {
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0.0;

  const auto [stop, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  return error == std::errc() && stop == text.data() + text.size() ? std::optional(value)
                                                                   : std::nullopt;
}

/// True for "1,234" and "-12,345,678" where `mark` is a comma.
bool is_grouped(std::string_view text, char mark) {
  if (text.starts_with('-')) text.remove_prefix(1);
  const std::size_t first = text.find(mark);
  if (first == 0 || first > 3 || text[0] == '0' || (text.size() - first) % 4 != 0) return false;
  for (std::size_t i = first; i < text.size(); ++i) {
    if ((text[i] == mark) != ((i - first) % 4 == 0)) return false;
  }
  return true;
}

}  // namespace

std::string_view trimmed(std::string_view text) {
  const auto is_blank = [](char letter) { return letter == ' ' || letter == '\t'; };
  while (!text.empty() && is_blank(text.front())) text.remove_prefix(1);
  while (!text.empty() && is_blank(text.back())) text.remove_suffix(1);
  return text;
}

std::string printable(std::string_view text) {
  std::string shown(text);
  std::ranges::replace_if(shown, [](unsigned char letter) { return letter < ' '; }, ' ');
  return shown;
}

std::string excerpt(std::string_view text) {
  constexpr std::size_t longest = 60;
  std::size_t length = std::min(text.size(), longest);
  // Never cut a letter in two.
  while (length > 0 && length < text.size() && (text[length] & 0xC0) == 0x80) --length;
  return fmt::format("\"{}{}\"", printable(text.substr(0, length)),
                     length < text.size() ? "..." : "");
}

Lines::Lines(std::string_view text)
    : rest_(text), ending_(text.find('\n') == nowhere ? '\r' : '\n') {}

Result<Lines> Lines::of(std::string_view text) {
  if (text.find('\0') != nowhere) {
    return fail("holds zero bytes, so it is UTF-16, binary or damaged; save it as UTF-8 text");
  }
  if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
  return Lines(text);
}

std::optional<std::string_view> Lines::next() {
  if (rest_.empty()) return std::nullopt;
  std::string_view line = rest_.substr(0, rest_.find(ending_));
  rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
  while (line.ends_with('\r')) line.remove_suffix(1);
  ++number_;
  return line;
}

std::optional<double> NumberReader::read(std::string_view text, std::size_t line) {
  const auto value = plain_number(text);
  if (!value) return text.find(',') == nowhere ? std::nullopt : read_with_commas(text, line);
  points_ = points_ || text.find('.') != nowhere;
  return value;
}

std::optional<double> NumberReader::read_with_commas(std::string_view text, std::size_t line) {
  std::string plain(text);
  const std::size_t decimal_mark = text.find_last_of(".,");
  const bool both_marks = text.find('.') != nowhere;
  if (both_marks) {
    const char thousands_mark = text[decimal_mark] == '.' ? ',' : '.';
    if (!is_grouped(text.substr(0, decimal_mark), thousands_mark)) return std::nullopt;
    std::erase(plain, thousands_mark);
  }
  std::ranges::replace(plain, ',', '.');
  const auto value = plain_number(plain);
  if (!value || both_marks) return value;
  sure_commas_ = sure_commas_ || !is_grouped(text, ',');
  if (comma_text_.empty()) {
    comma_text_ = text;
    comma_line_ = line;
  }
  return value;
}

Result<> NumberReader::check(bool expect_decimal_commas) const {
  if (comma_text_.empty() || (!points_ && (sure_commas_ || expect_decimal_commas))) return {};
  return fail(
      "line {}: the comma in {} could be a decimal mark or mark thousands; save the file with one "
      "kind of decimal mark and no thousands separator",
      comma_line_, excerpt(comma_text_));
}

void note_open_end(std::string_view text, Notes& notes) {
  if (text.ends_with('\n') || text.ends_with('\r')) return;
  notes.emplace_back(
      "The last line has no ending; if the file was cut off, its last height is wrong");
}

}  // namespace tilescape::rasters

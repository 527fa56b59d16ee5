#include "document.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <utility>

#include "tilescape/core/nearest_name.hpp"

namespace tilescape {
namespace {

constexpr int max_key_parts = 8;

/// Just past the comment or string that starts at `at`, or else past that character.
std::size_t end_of_token(std::string_view text, std::size_t at) {
  const char first = text[at];
  if (first == '#') return text.find('\n', at);
  if (first != '"' && first != '\'') return at + 1;
  const std::string triple(3, first);
  const bool multiline = text.substr(at).starts_with(triple);
  const std::string_view quote = text.substr(at, multiline ? 3 : 1);
  for (at += quote.size(); at < text.size() && !text.substr(at).starts_with(quote); ++at) {
    if (first == '"' && text[at] == '\\') ++at;
  }
  return multiline ? text.find_first_not_of(first, at) : at + 1;
}

/// The line of the first dotted key with too many parts. The parser limits nested brackets but not
/// these, and would overflow the stack on them.
std::optional<std::uint32_t> line_of_overlong_key(std::string_view text) {
  int dots = 0;
  for (std::size_t at = 0; at < text.size(); at = end_of_token(text, at)) {
    if (text[at] == '=' || text[at] == ',' || text[at] == '\n') dots = 0;
    if (text[at] == '.' && ++dots == max_key_parts) {
      return static_cast<std::uint32_t>(std::ranges::count(text.substr(0, at), '\n') + 1);
    }
  }
  return std::nullopt;
}

RecipeNode convert(const toml::node& source, std::string_view key) {
  RecipeNode node{
      .content = RecipeNode::Date{}, .key = std::string(key), .line = source.source().begin.line};
  if (const auto* table = source.as_table()) {
    node.content = RecipeNode::Table{};
    for (const auto& [name, child] : *table) node.children.push_back(convert(child, name.str()));
    std::ranges::stable_sort(node.children, {}, &RecipeNode::line);
  } else if (const auto* list = source.as_array()) {
    node.content = RecipeNode::List{};
    // Items repeat the key for their messages alone, so a long one need not be copied whole.
    for (const auto& child : *list) node.children.push_back(convert(child, key.substr(0, 64)));
  } else if (const auto* boolean = source.as_boolean()) {
    node.content = boolean->get();
  } else if (const auto* integer = source.as_integer()) {
    node.content = integer->get();
  } else if (const auto* number = source.as_floating_point()) {
    node.content = number->get();
  } else if (const auto* text = source.as_string()) {
    node.content = text->get();
  }
  return node;
}

/// The parser's reasons are exact but not always a help, so the usual slips get a remedy too.
std::string_view remedy_for(std::string_view reason) {
  const auto mentions = [reason](std::string_view words) {
    return reason.find(words) != std::string_view::npos;
  };
  if (mentions("utf-8")) return "; save the file as UTF-8";
  if (mentions("escape sequence") || mentions("unicode scalar")) return "; write paths with /";
  if (mentions("inline table") && mentions("\\")) return "; a { } table must stay on one line";
  if (mentions("\\u00A0")) return "; retype the no-break space as an ordinary one";
  if (mentions("saw ','")) return "; decimals take a point, and lists go in [ ]";
  if (mentions("value type") || mentions("boolean") || mentions("expected 'nan'") ||
      mentions("expected 'inf'") || mentions("could not determine")) {
    return "; text goes in straight quotes, and a number starts with a digit";
  }
  return {};
}

}  // namespace

RecipeDocument::RecipeDocument(std::string_view text, std::string name) : name_(std::move(name)) {
  if (const auto line = line_of_overlong_key(text)) {
    complain(*line, fmt::format("a dotted key may have at most {} parts", max_key_parts));
    return;
  }
  try {
    root_ = convert(toml::parse(text), "the recipe");
    root_.line = 0;
  } catch (const toml::parse_error& error) {
    complain(error.source().begin.line,
             fmt::format("this is not valid TOML ({}){}", error.description(),
                         remedy_for(error.description())));
  }
}

void RecipeDocument::complain(std::uint32_t line, std::string_view message) {
  if (!error_) error_ = Error{located(line, message)};
}

void RecipeDocument::note(std::uint32_t line, std::string_view message) {
  notes_.push_back(located(line, message));
}

std::string RecipeDocument::located(std::uint32_t line, std::string_view message) const {
  if (line == 0) return fmt::format("{}: {}", name_, message);
  return fmt::format("{}: line {}: {}", name_, line, message);
}

std::string in_quotes(std::string_view text) {
  constexpr std::size_t longest = 48;
  return fmt::format("{:?}{}", text.substr(0, longest), text.size() > longest ? "..." : "");
}

std::string suggestion(std::string_view typed, std::span<const std::string_view> names) {
  constexpr std::size_t most_listed = 24;
  std::string text = fmt::format("did you mean {}?", in_quotes(nearest_name(typed, names)));
  if (names.size() <= most_listed) {
    text += fmt::format(" The choices are {}", fmt::join(names, ", "));
  }
  return text;
}

}  // namespace tilescape

#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "raster.hpp"
#include "tilescape/core/lower_case.hpp"

namespace tilescape::rasters {

inline constexpr auto nowhere = std::string_view::npos;

/// Without spaces or tabs at its ends.
[[nodiscard]] std::string_view trimmed(std::string_view text);

/// With spaces for its control characters.
[[nodiscard]] std::string printable(std::string_view text);

/// A piece of a file, made fit for a message: in quotes, short and printable.
[[nodiscard]] std::string excerpt(std::string_view text);

/// The lines of a text file, however they end.
class Lines {
 public:
  /// Skips a byte-order mark. Fails on binary data and UTF-16.
  [[nodiscard]] static Result<Lines> of(std::string_view text);

  /// Nothing after the last.
  [[nodiscard]] std::optional<std::string_view> next();

  /// Of the line that `next` gave last, from 1.
  [[nodiscard]] std::size_t number() const { return number_; }

 private:
  explicit Lines(std::string_view text);

  std::string_view rest_;
  char ending_;
  std::size_t number_ = 0;
};

/// Reads the numbers of one file, with a point or a comma as the decimal mark.
class NumberReader {
 public:
  /// Nothing unless all of `text` is a number.
  [[nodiscard]] std::optional<double> read(std::string_view text, std::size_t line);

  /// Fails if the commas or points read so far may have marked thousands. A file whose cells are
  /// parted by semicolons can be trusted to use decimal commas.
  [[nodiscard]] Result<> check(bool expect_decimal_commas) const;

 private:
  [[nodiscard]] std::optional<double> read_with_commas(std::string_view text, std::size_t line);

  /// Whether some number's only mark was a point.
  bool points_ = false;
  /// Whether some number's only comma could not have marked thousands.
  bool sure_commas_ = false;
  /// The first number whose only mark was a comma.
  std::string comma_text_;
  std::size_t comma_line_ = 0;
};

/// A file that is cut inside its last number still reads, so the user must hear of an open last
/// line.
void note_open_end(std::string_view text, Notes& notes);

}  // namespace tilescape::rasters

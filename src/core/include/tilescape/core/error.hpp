#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <string>
#include <string_view>
#include <tl/expected.hpp>
#include <utility>

namespace tilescape {

/// Why something could not be done. The message is for a person: it names the file and the place,
/// where there is one, then the cause and the remedy.
struct Error {
  /// For a caller that treats some errors apart.
  enum class Kind : std::uint8_t { other, over_memory_limit };

  std::string message;
  Kind kind = Kind::other;
};

template <class T = void>
using Result = tl::expected<T, Error>;

/// `return fail("{}: line {} is short", name, line);`
template <class... Args>
[[nodiscard]] tl::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) {
  return tl::unexpected(Error{fmt::format(format, std::forward<Args>(args)...)});
}

/// Passes an error on: `if (!mesh) return fail(mesh.error());`
[[nodiscard]] inline tl::unexpected<Error> fail(Error error) {
  return tl::unexpected(std::move(error));
}

/// Fails, naming the option, unless `value` is from `least` to `most`. NaN is not.
template <class T>
[[nodiscard]] Result<> require_within(std::string_view name, T value, T least, T most) {
  if (value >= least && value <= most) return {};
  return fail("{} must be from {} to {}, not {}", name, least, most, value);
}

}  // namespace tilescape

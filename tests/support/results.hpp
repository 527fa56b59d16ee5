#pragma once

#include <stdexcept>
#include <string>

#include "tilescape/core/error.hpp"

namespace tilescape::test {

/// An error fails the test, with its message.
template <class T>
T must(Result<T> result) {
  if (!result) throw std::runtime_error(result.error().message);
  if constexpr (!std::is_void_v<T>) return std::move(*result);
}

template <class T>
std::string error_of(const Result<T>& result) {
  return result ? "no error" : result.error().message;
}

}  // namespace tilescape::test

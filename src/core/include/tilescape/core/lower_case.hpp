#pragma once

#include <string>
#include <string_view>

namespace tilescape {

/// Changes only A to Z, so that it is the same in any locale and leaves UTF-8 whole.
[[nodiscard]] inline std::string lower_case(std::string_view text) {
  std::string lower(text);
  for (char& letter : lower) {
    if (letter >= 'A' && letter <= 'Z') letter = static_cast<char>(letter - 'A' + 'a');
  }
  return lower;
}

}  // namespace tilescape

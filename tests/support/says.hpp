#pragma once

#include <gtest/gtest.h>

#include <string>
#include <string_view>

namespace tilescape::test {

inline testing::AssertionResult says(const std::string& text, std::string_view words) {
  if (text.find(words) != std::string::npos) return testing::AssertionSuccess();
  return testing::AssertionFailure() << "no \"" << words << "\" in: " << text;
}

}  // namespace tilescape::test

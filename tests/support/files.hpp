#pragma once

#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <random>
#include <sstream>
#include <string>
#include <string_view>

/// Skips the test where the folder of real files is absent.
#define REQUIRE_TEST_DATA()                          \
  if (!std::filesystem::exists(TILESCAPE_TEST_DATA)) \
  GTEST_SKIP() << "no test data at " TILESCAPE_TEST_DATA

namespace tilescape::test {

inline std::filesystem::path data_file(std::string_view name) {
  return std::filesystem::path(TILESCAPE_TEST_DATA) / name;
}

inline std::string contents(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

/// A new folder that is removed with all that it holds.
class TempFolder {
 public:
  TempFolder() { std::filesystem::create_directories(path_); }
  TempFolder(const TempFolder&) = delete;
  TempFolder& operator=(const TempFolder&) = delete;
  ~TempFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
  }

  const std::filesystem::path& path() const { return path_; }
  std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

  std::filesystem::path write(std::string_view name, std::string_view bytes) const {
    std::ofstream(path_ / name, std::ios::binary) << bytes;
    return path_ / name;
  }

 private:
  std::filesystem::path path_ = std::filesystem::temp_directory_path() /
                                ("tilescape-" + std::to_string(std::random_device{}()));
};

}  // namespace tilescape::test

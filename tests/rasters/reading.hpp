#pragma once

#include <algorithm>
#include <cmath>
#include <stdexcept>

#include "support/files.hpp"
#include "tilescape/io/files.hpp"
#include "tilescape/io/rasters.hpp"

namespace tilescape::test {

/// Stands for a void in what `heights_of` returns, so that lists can be compared.
inline constexpr float hole = -1234.0F;

using Heights = std::vector<float>;

inline HeightmapFile must_read(const std::filesystem::path& path,
                               const HeightmapOptions& options = {}) {
  auto file = read_heightmap(path, options);
  if (!file) throw std::runtime_error(file.error().message);
  return std::move(*file);
}

inline Heights heights_of(const HeightmapFile& file) {
  Heights heights = file.map.heights;
  std::ranges::replace_if(heights, [](float height) { return std::isnan(height); }, hole);
  return heights;
}

inline bool has_note(const HeightmapFile& file, std::string_view words) {
  return std::ranges::any_of(
      file.notes, [words](const std::string& note) { return note.find(words) != note.npos; });
}

/// The file is refused with a message that starts with its name and holds `cause`, and nothing is
/// printed.
inline testing::AssertionResult refuses(const std::filesystem::path& path, std::string_view cause,
                                        const HeightmapOptions& options = {}) {
  testing::internal::CaptureStderr();
  const auto file = read_heightmap(path, options);
  const std::string printed = testing::internal::GetCapturedStderr();
  if (file) return testing::AssertionFailure() << path << " was read";
  const std::string& message = file.error().message;
  if (message.starts_with(to_utf8(path)) && message.find(cause) != message.npos &&
      message.find("vsimem") == message.npos && printed.empty()) {
    return testing::AssertionSuccess();
  }
  return testing::AssertionFailure() << message << '\n' << printed;
}

}  // namespace tilescape::test

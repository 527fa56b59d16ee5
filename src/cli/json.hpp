#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <glm/vec3.hpp>
#include <nlohmann/json.hpp>
#include <string>

namespace tilescape::cli {

using Json = nlohmann::ordered_json;

template <class T>
[[nodiscard]] Json json_of(glm::vec<3, T> vector) {
  return {vector.x, vector.y, vector.z};
}

/// As text, since many readers of JSON would round the number.
[[nodiscard]] inline std::string hash_text(std::uint64_t hash) {
  return fmt::format("{:016x}", hash);
}

/// One line. A path that is not UTF-8 must not cost the whole report, so bad bytes are replaced.
[[nodiscard]] inline std::string json_line(const Json& object) {
  return object.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace tilescape::cli

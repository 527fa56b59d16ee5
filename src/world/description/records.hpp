#pragma once

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "tilescape/field/parameters.hpp"

namespace tilescape::detail {

/// One part of a recipe: a field, a material, a rule. In a list of them, each refers only to
/// earlier ones, and the last is the whole.
struct Record {
  std::string kind;
  Parameters parameters;
  /// Places in the list, by role. Several in one role keep their order.
  std::multimap<std::string, std::size_t, std::less<>> inputs;
  std::uint64_t sample_count = 0;
  std::uint64_t sample_digest = 0;
};

[[nodiscard]] std::uint64_t digest_of(std::span<const std::byte> samples);

/// For each record, a digest of it and of all that it refers to.
[[nodiscard]] std::vector<std::uint64_t> digests_of(std::span<const Record> records);

[[nodiscard]] std::string encode_records(std::span<const Record> records);

/// Never empty. Also fails if the fields would nest too deep, or take too long to sample.
[[nodiscard]] Result<std::vector<Record>> decode_records(std::string_view bytes);

}  // namespace tilescape::detail

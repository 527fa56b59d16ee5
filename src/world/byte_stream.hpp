#pragma once

#include <bit>
#include <cstdint>
#include <cstring>
#include <string>
#include <string_view>

namespace tilescape::detail {

/// Writes unsigned numbers in LEB128, and signed ones zigzagged first.
struct ByteWriter {
  std::string bytes;

  void number(std::uint64_t value) {
    for (; value >= 0x80; value >>= 7) bytes.push_back(static_cast<char>(value | 0x80));
    bytes.push_back(static_cast<char>(value));
  }
  void signed_number(std::int64_t value) {
    number(static_cast<std::uint64_t>(value) << 1 ^ static_cast<std::uint64_t>(value >> 63));
  }
  template <class T>
  void raw(T value) {
    bytes.append(reinterpret_cast<const char*>(&value), sizeof(T));
  }
  void text(std::string_view value) {
    number(value.size());
    bytes += value;
  }
};

/// Reads what `ByteWriter` wrote. Once it has failed it gives zeros, so check `ok` at the end.
struct ByteReader {
  std::string_view rest;
  bool ok = true;

  void require(bool condition) {
    if (condition) return;
    ok = false;
    rest = {};
  }
  std::string_view take(std::uint64_t count) {
    require(count <= rest.size());
    const std::string_view taken = rest.substr(0, count);
    rest.remove_prefix(taken.size());
    return taken;
  }
  template <class T>
  T raw() {
    T value{};
    if (const std::string_view bytes = take(sizeof(T)); ok) {
      std::memcpy(&value, bytes.data(), bytes.size());
    }
    return value;
  }
  /// Fails past `most`.
  std::uint64_t number(std::uint64_t most) {
    std::uint64_t value = 0;
    std::uint8_t byte = 0x80;
    for (int shift = 0; shift < 64 && byte >= 0x80; shift += 7) {
      byte = raw<std::uint8_t>();
      value |= std::uint64_t{byte & 0x7FU} << shift;
    }
    require(byte < 0x80 && value <= most);
    return ok ? value : 0;
  }
  /// Fails unless it is from `-limit` to `limit - 1`.
  std::int64_t signed_number(std::uint64_t limit) {
    const std::uint64_t bits = number(2 * limit - 1);
    return std::bit_cast<std::int64_t>(bits >> 1 ^ (0 - (bits & 1)));
  }
  std::string_view text(std::uint64_t most) { return take(number(most)); }
};

}  // namespace tilescape::detail

#pragma once

#include <algorithm>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "tilescape/core/error.hpp"
#include "tilescape/core/math.hpp"

/// Options as named values, for saving and hashing. The writer and the reader take the same calls,
/// so one function template lists a struct's members for both.
namespace tilescape {

using Parameter = std::variant<bool, std::int64_t, double, std::string, std::vector<double>>;
using Parameters = std::map<std::string, Parameter, std::less<>>;

class ParameterWriter {
 public:
  explicit ParameterWriter(Parameters& parameters) : parameters_(parameters) {}

  template <class T>
  void operator()(std::string_view name, const T& value) {
    parameters_.emplace(name, convert(value));
  }

  /// Leaves out a value that equals `absent`. Add a new option this way, with the value that
  /// behaves as before, and older worlds keep their meaning and their hash. Write `absent` as a
  /// literal: a default may change, and this must not.
  template <class T>
  void optional(std::string_view name, const T& value, const T& absent) {
    if (value != absent) (*this)(name, value);
  }

  /// An enumeration, by name. Its first value is left out.
  template <class Enum>
  void choice(std::string_view name, Enum value, std::span<const std::string_view> names) {
    if (value != Enum{}) (*this)(name, std::string(names[static_cast<std::size_t>(value)]));
  }

 private:
  template <class T>
  static Parameter convert(const T& value) {
    if constexpr (std::is_floating_point_v<T>) {
      return static_cast<double>(value);
    } else if constexpr (std::is_integral_v<T> && !std::is_same_v<T, bool>) {
      return static_cast<std::int64_t>(value);
    } else {
      return value;
    }
  }
  template <glm::length_t Length, class T>
  static Parameter convert(const glm::vec<Length, T>& vector) {
    std::vector<double> numbers(Length);
    for (int i = 0; i < Length; ++i) numbers[i] = vector[i];
    return numbers;
  }
  static Parameter convert(const Interval& range) { return convert(vec2(range.min, range.max)); }
  static Parameter convert(const std::vector<vec2>& points);

  Parameters& parameters_;
};

/// Trusts nothing. A value that is missing or of the wrong type makes `finish` fail.
class ParameterReader {
 public:
  explicit ParameterReader(const Parameters& parameters) : parameters_(parameters) {}

  template <class T>
  void operator()(std::string_view name, T& value) {
    const Parameter* stored = find(name);
    if (stored == nullptr || !convert(*stored, value)) complain(name);
  }

  template <class T>
  void optional(std::string_view name, T& value, const T& absent) {
    value = absent;
    if (parameters_.contains(name)) (*this)(name, value);
  }

  template <class Enum>
  void choice(std::string_view name, Enum& value, std::span<const std::string_view> names) {
    std::string text;
    optional(name, text, std::string(names.front()));
    const auto found = std::ranges::find(names, text);
    if (found == names.end()) return complain(name);
    value = static_cast<Enum>(found - names.begin());
  }

  /// Also fails for a parameter that was not asked for, since to ignore it would change the world.
  [[nodiscard]] Result<> finish() const;

 private:
  const Parameter* find(std::string_view name);
  void complain(std::string_view name);

  template <class T>
  static bool convert(const Parameter& stored, T& value) {
    const T* held = std::get_if<T>(&stored);
    if (held != nullptr) value = *held;
    return held != nullptr;
  }
  template <glm::length_t Length, class T>
  static bool convert(const Parameter& stored, glm::vec<Length, T>& vector) {
    const auto* numbers = std::get_if<std::vector<double>>(&stored);
    bool fits = numbers != nullptr && numbers->size() == Length;
    for (int i = 0; fits && i < Length; ++i) fits = narrow((*numbers)[i], vector[i]);
    return fits;
  }
  static bool convert(const Parameter& stored, int& value);
  static bool convert(const Parameter& stored, std::uint64_t& value);
  static bool convert(const Parameter& stored, float& value);
  static bool convert(const Parameter& stored, Interval& range);
  static bool convert(const Parameter& stored, std::vector<vec2>& points);

  /// False if `value` cannot hold the number.
  static bool narrow(double number, double& value);
  static bool narrow(double number, float& value);
  static bool narrow(double number, int& value);

  const Parameters& parameters_;
  std::vector<const Parameter*> asked_;
  std::string first_bad_;
};

}  // namespace tilescape

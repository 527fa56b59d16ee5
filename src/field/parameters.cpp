#include "tilescape/field/parameters.hpp"

#include <fmt/format.h>

#include <cmath>
#include <limits>

namespace tilescape {

Parameter ParameterWriter::convert(const std::vector<vec2>& points) {
  std::vector<double> numbers;
  for (const vec2 point : points) numbers.insert(numbers.end(), {point.x, point.y});
  return numbers;
}

Result<> ParameterReader::finish() const {
  if (!first_bad_.empty()) return fail("{:?} is missing or has a wrong value", first_bad_);
  for (const auto& [name, value] : parameters_) {
    if (std::ranges::count(asked_, &value) > 0) continue;
    return fail("the option {:?} is unknown; it may need a newer Tilescape", name);
  }
  return {};
}

const Parameter* ParameterReader::find(std::string_view name) {
  const auto found = parameters_.find(name);
  return found == parameters_.end() ? nullptr : asked_.emplace_back(&found->second);
}

void ParameterReader::complain(std::string_view name) {
  if (first_bad_.empty()) first_bad_ = name;
}

bool ParameterReader::convert(const Parameter& stored, int& value) {
  std::int64_t wide = 0;
  return convert(stored, wide) && narrow(static_cast<double>(wide), value);
}

bool ParameterReader::convert(const Parameter& stored, std::uint64_t& value) {
  std::int64_t bits = 0;
  if (!convert(stored, bits)) return false;
  value = static_cast<std::uint64_t>(bits);
  return true;
}

bool ParameterReader::convert(const Parameter& stored, float& value) {
  double wide = 0.0;
  return convert(stored, wide) && narrow(wide, value);
}

bool ParameterReader::convert(const Parameter& stored, Interval& range) {
  vec2 ends{0.0F};
  if (!convert(stored, ends)) return false;
  range = {ends.x, ends.y};
  return true;
}

bool ParameterReader::convert(const Parameter& stored, std::vector<vec2>& points) {
  const auto* numbers = std::get_if<std::vector<double>>(&stored);
  if (numbers == nullptr || numbers->size() % 2 != 0) return false;
  points.resize(numbers->size() / 2);
  for (std::size_t i = 0; i < numbers->size(); ++i) {
    if (!narrow((*numbers)[i], points[i / 2][static_cast<int>(i % 2)])) return false;
  }
  return true;
}

bool ParameterReader::narrow(double number, double& value) {
  value = number;
  return true;
}

bool ParameterReader::narrow(double number, float& value) {
  if (std::isfinite(number) && std::abs(number) > std::numeric_limits<float>::max()) return false;
  value = static_cast<float>(number);
  return true;
}

bool ParameterReader::narrow(double number, int& value) {
  const bool fits = std::abs(number) <= std::numeric_limits<int>::max();
  if (fits) value = static_cast<int>(number);
  return fits && value == number;
}

}  // namespace tilescape

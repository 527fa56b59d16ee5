#include "records.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>
#include <cmath>
#include <functional>

#include "byte_stream.hpp"
#include "tilescape/field/description.hpp"
#include "tilescape/world/recipe_description.hpp"

namespace tilescape::detail {
namespace {

constexpr std::uint64_t layout_version = 1;
constexpr std::uint64_t max_records = std::uint64_t{1} << 18;
constexpr std::uint64_t any_number = ~std::uint64_t{0};
/// Over the density and every paint rule.
constexpr std::uint64_t max_fields_in_all = std::uint64_t{1} << 25;

void put(ByteWriter& out, bool flag) {
  out.number(flag ? 1 : 0);
}

void put(ByteWriter& out, std::int64_t number) {
  out.raw(number);
}

/// The bits of a computed NaN differ between processors.
void put(ByteWriter& out, double number) {
  out.raw(std::isnan(number) ? std::uint64_t{0x7FF8} << 48 : std::bit_cast<std::uint64_t>(number));
}

void put(ByteWriter& out, const std::string& text) {
  out.text(text);
}

void put(ByteWriter& out, const std::vector<double>& numbers) {
  out.number(numbers.size());
  for (const double number : numbers) put(out, number);
}

/// `number_for` gives what stands for an input.
template <class NumberFor>
void write_record(ByteWriter& out, const Record& record, const NumberFor& number_for) {
  out.text(record.kind);
  out.number(record.parameters.size());
  for (const auto& [name, parameter] : record.parameters) {
    out.text(name);
    out.number(parameter.index());
    std::visit([&out](const auto& value) { put(out, value); }, parameter);
  }
  out.number(record.inputs.size());
  for (const auto& [role, place] : record.inputs) {
    out.text(role);
    out.number(number_for(place));
  }
  out.number(record.sample_count);
  if (record.sample_count > 0) out.raw(record.sample_digest);
}

Parameter read_parameter(ByteReader& in) {
  const std::uint64_t type = in.number(4);
  if (type == 0) return in.number(1) == 1;
  if (type == 1) return in.raw<std::int64_t>();
  if (type == 2) return in.raw<double>();
  if (type == 3) return std::string(in.text(any_number));
  std::vector<double> numbers(in.number(in.rest.size() / sizeof(double)));
  for (double& number : numbers) number = in.raw<double>();
  return numbers;
}

Record read_record(ByteReader& in, std::size_t place) {
  Record record{.kind = std::string(in.text(any_number))};
  for (std::uint64_t left = in.number(any_number); left > 0 && in.ok; --left) {
    const std::string_view name = in.text(any_number);
    in.require(record.parameters.emplace(name, read_parameter(in)).second);
  }
  for (std::uint64_t left = in.number(max_records); left > 0 && in.ok; --left) {
    const std::string_view role = in.text(any_number);
    const std::uint64_t input = in.number(any_number);
    in.require(input < place);
    record.inputs.emplace(role, static_cast<std::size_t>(input));
  }
  record.sample_count = in.number(any_number);
  if (record.sample_count > 0) record.sample_digest = in.raw<std::uint64_t>();
  return record;
}

Result<> check_limits(std::span<const Record> records) {
  struct Cost {
    int depth = 0;
    std::uint64_t fields = 0;
  };
  std::vector<Cost> costs;
  for (const Record& record : records) {
    const bool is_field = is_field_kind(record.kind);
    Cost cost;
    for (const auto& [role, index] : record.inputs) {
      cost = {std::max(cost.depth, costs[index].depth), cost.fields + costs[index].fields};
    }
    if (is_field) cost = {cost.depth + 1, cost.fields + 1};
    if (cost.depth > max_described_depth) {
      return fail("its fields are nested more than {} deep; join long lists as balanced trees",
                  max_described_depth);
    }
    const std::uint64_t limit = is_field ? max_described_fields : max_fields_in_all;
    if (cost.fields > limit) {
      return fail("it needs more than {} fields, counting a shared one each time; use fewer",
                  limit);
    }
    costs.push_back(cost);
  }
  return {};
}

}  // namespace

std::uint64_t digest_of(std::span<const std::byte> samples) {
  return XXH3_64bits(samples.data(), samples.size_bytes());
}

std::vector<std::uint64_t> digests_of(std::span<const Record> records) {
  std::vector<std::uint64_t> digests;
  for (const Record& record : records) {
    ByteWriter out;
    write_record(out, record, [&digests](std::size_t place) { return digests[place]; });
    digests.push_back(XXH3_64bits(out.bytes.data(), out.bytes.size()));
  }
  return digests;
}

std::string encode_records(std::span<const Record> records) {
  ByteWriter out;
  out.number(layout_version);
  out.number(records.size());
  for (const Record& record : records) write_record(out, record, std::identity{});
  return std::move(out.bytes);
}

Result<std::vector<Record>> decode_records(std::string_view bytes) {
  if (bytes.size() > max_description_bytes) {
    return fail("it has {} bytes, and the limit is {}", bytes.size(), max_description_bytes);
  }
  ByteReader in{bytes};
  const std::uint64_t version = in.number(any_number);
  if (version > layout_version) return fail("its layout, {}, needs a newer Tilescape", version);
  const std::uint64_t count = in.number(any_number);
  if (count > max_records) return fail("it has {} parts, and the limit is {}", count, max_records);
  std::vector<Record> records;
  while (records.size() < count && in.ok) records.push_back(read_record(in, records.size()));
  if (version == 0 || count == 0 || !in.ok || !in.rest.empty()) {
    return fail("it is damaged or cut short");
  }
  return check_limits(records).map([&records] { return std::move(records); });
}

}  // namespace tilescape::detail

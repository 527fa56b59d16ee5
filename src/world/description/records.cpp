#include "records.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <bit>
#include <cmath>
#include <cstring>

#include "tilescape/field/description.hpp"
#include "tilescape/world/recipe_description.hpp"

namespace tilescape::detail {
namespace {

static_assert(std::endian::native == std::endian::little);

constexpr std::uint64_t layout_version = 1;
/// Over the density and every paint rule.
constexpr std::uint64_t max_fields_in_all = std::uint64_t{1} << 25;

/// Everything is a 64-bit word or counted text, which keeps the layout plain; files compress it.
class Encoder {
 public:
  void put(std::uint64_t word) { bytes_.append(reinterpret_cast<const char*>(&word), sizeof word); }
  void put(std::int64_t number) { put(static_cast<std::uint64_t>(number)); }
  void put(bool flag) { count(flag ? 1 : 0); }
  /// The bits of a computed NaN differ between processors.
  void put(double number) {
    put(std::isnan(number) ? std::uint64_t{0x7FF8} << 48 : std::bit_cast<std::uint64_t>(number));
  }
  void put(const std::string& text) {
    count(text.size());
    bytes_ += text;
  }
  void put(const std::vector<double>& numbers) {
    count(numbers.size());
    for (const double number : numbers) put(number);
  }
  void count(std::uint64_t size) { put(size); }

  /// `word_for` gives what stands for an input.
  template <class WordFor>
  void put(const Record& record, const WordFor& word_for) {
    put(record.kind);
    count(record.parameters.size());
    for (const auto& [name, parameter] : record.parameters) {
      put(name);
      count(parameter.index());
      std::visit([this](const auto& value) { this->put(value); }, parameter);
    }
    count(record.inputs.size());
    for (const auto& [role, index] : record.inputs) {
      put(role);
      put(word_for(index));
    }
    put(record.sample_count);
    put(record.sample_digest);
  }

  [[nodiscard]] const std::string& bytes() const { return bytes_; }

 private:
  std::string bytes_;
};

/// After a mistake it reads only zeros, which ends every loop.
class Decoder {
 public:
  explicit Decoder(std::string_view bytes) : rest_(bytes) {}

  std::uint64_t word() {
    std::uint64_t word = 0;
    if (require(rest_.size() >= sizeof word)) {
      std::memcpy(&word, rest_.data(), sizeof word);
      rest_.remove_prefix(sizeof word);
    }
    return word;
  }

  /// Of things that take at least `words` each, so that it cannot ask for much memory.
  std::size_t count(std::size_t words) {
    const std::uint64_t count = word();
    return require(count <= rest_.size() / (8 * words)) ? static_cast<std::size_t>(count) : 0;
  }

  Record record(std::size_t place) {
    Record record{.kind = text()};
    for (std::size_t left = count(3); left > 0 && sound_; --left) {
      std::string name = text();
      require(record.parameters.emplace(std::move(name), parameter()).second);
    }
    for (std::size_t left = count(2); left > 0 && sound_; --left) {
      std::string role = text();
      const std::uint64_t index = word();
      if (require(index < place)) record.inputs.emplace(std::move(role), index);
    }
    record.sample_count = word();
    record.sample_digest = word();
    return record;
  }

  [[nodiscard]] bool ended_well() const { return sound_ && rest_.empty(); }

 private:
  bool require(bool condition) {
    if (!condition) rest_ = {};
    return sound_ = sound_ && condition;
  }

  std::string text() {
    const std::uint64_t size = word();
    if (!require(size <= rest_.size())) return {};
    std::string text(rest_.substr(0, size));
    rest_.remove_prefix(size);
    return text;
  }

  Parameter parameter() {
    const std::uint64_t type = word();
    if (type == 0) return word() != 0;
    if (type == 1) return static_cast<std::int64_t>(word());
    if (type == 2) return std::bit_cast<double>(word());
    if (type == 3) return text();
    require(type == 4);
    std::vector<double> numbers(count(1));
    for (double& number : numbers) number = std::bit_cast<double>(word());
    return numbers;
  }

  std::string_view rest_;
  bool sound_ = true;
};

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

std::uint64_t digest_of(std::span<const float> samples) {
  return XXH3_64bits(samples.data(), samples.size_bytes());
}

std::vector<std::uint64_t> digests_of(std::span<const Record> records) {
  std::vector<std::uint64_t> digests;
  for (const Record& record : records) {
    Encoder encoder;
    encoder.put(record, [&digests](std::size_t index) { return digests[index]; });
    digests.push_back(XXH3_64bits(encoder.bytes().data(), encoder.bytes().size()));
  }
  return digests;
}

std::string encode_records(std::span<const Record> records) {
  Encoder encoder;
  encoder.put(layout_version);
  encoder.count(records.size());
  for (const Record& record : records) {
    encoder.put(record, [](std::size_t index) { return std::uint64_t{index}; });
  }
  return encoder.bytes();
}

Result<std::vector<Record>> decode_records(std::string_view bytes) {
  if (bytes.size() > max_description_bytes) {
    return fail("it has {} bytes, and the limit is {}", bytes.size(), max_description_bytes);
  }
  Decoder decoder(bytes);
  const std::uint64_t version = decoder.word();
  if (version > layout_version) return fail("its layout, {}, needs a newer Tilescape", version);
  std::vector<Record> records(decoder.count(5));
  for (std::size_t i = 0; i < records.size(); ++i) records[i] = decoder.record(i);
  if (version == 0 || records.empty() || !decoder.ended_well()) {
    return fail("it is damaged or cut short");
  }
  return check_limits(records).map([&records] { return std::move(records); });
}

}  // namespace tilescape::detail

#include "tilescape/field/description.hpp"

#include <fmt/format.h>

#include <cmath>

#include "biome_kinds.hpp"
#include "kinds.hpp"

namespace tilescape {
namespace {

class Rebuilder : public ParameterReader {
 public:
  Rebuilder(const FieldDescription& description, std::vector<float> samples)
      : ParameterReader(description.parameters),
        inputs_(description.inputs),
        samples_(std::move(samples)) {}

  void input(std::string_view role, FieldPtr& field) {
    optional_input(role, field);
    if (!field) missing_ = std::string(role);
  }
  void optional_input(std::string_view role, FieldPtr& field) {
    if (auto found = inputs_.extract(std::string(role))) field = std::move(found.mapped());
  }
  void samples(std::vector<float>& values) {
    // Filling a void is a guess that may improve, so a description holds none.
    finite_ = std::ranges::all_of(samples_, [](float value) { return std::isfinite(value); });
    values = std::exchange(samples_, {});
  }

  [[nodiscard]] Result<> finish_field() const {
    if (!missing_.empty()) return fail("the input {:?} is missing", missing_);
    if (!inputs_.empty()) {
      return fail("the input {:?} is unknown; it may need a newer Tilescape",
                  inputs_.begin()->first);
    }
    if (!samples_.empty()) return fail("it has samples, and takes none");
    if (!finite_) return fail("a sample is not a finite number");
    return finish();
  }

 private:
  decltype(FieldDescription::inputs) inputs_;
  std::vector<float> samples_;
  std::string missing_;
  bool finite_ = true;
};

struct KnownKind {
  std::string_view name;
  Result<FieldPtr> (*rebuild)(Rebuilder& reader, std::span<const FieldPtr> supplied);
};

template <class Kind>
constexpr KnownKind known{Kind::kind, [](Rebuilder& reader, std::span<const FieldPtr> supplied) {
                            Kind arguments;
                            if constexpr (std::is_same_v<Kind, kinds::Named>) {
                              arguments.supplied = supplied;
                            }
                            arguments.list(reader);
                            return reader.finish_field().and_then([&] { return arguments.make(); });
                          }};

constexpr std::array known_kinds{
    known<kinds::Constant>,    known<kinds::Coordinate>,  known<kinds::Distance>,
    known<kinds::Sphere>,      known<kinds::Cuboid>,      known<kinds::Capsule>,
    known<kinds::Noise>,       known<kinds::Heights>,     known<kinds::Densities>,
    known<kinds::Remap>,       known<kinds::Curve>,       known<kinds::Ground>,
    known<kinds::Combine>,     known<kinds::Warp>,        known<kinds::Named>,
    known<kinds::Patches>,     known<kinds::BiomeRanges>, known<kinds::BiomePixels>,
    known<kinds::BiomeWeight>, known<kinds::BiomeMix>};

}  // namespace

FieldDescription Field::describe() const {
  return {};
}

Result<FieldPtr> rebuild_field(const FieldDescription& description, std::vector<float> samples,
                               std::span<const FieldPtr> supplied) {
  const auto kind = std::ranges::find(known_kinds, description.kind, &KnownKind::name);
  if (kind == known_kinds.end()) {
    return fail("the kind of field {:?} is unknown; it may need a newer Tilescape",
                description.kind);
  }
  Rebuilder reader(description, std::move(samples));
  auto field = kind->rebuild(reader, supplied);
  if (!field) return fail("a {} field: {}", kind->name, field.error().message);
  return field;
}

bool is_field_kind(std::string_view kind) {
  return std::ranges::count(known_kinds, kind, &KnownKind::name) > 0;
}

}  // namespace tilescape

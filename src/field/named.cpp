#include <fmt/format.h>

#include <utility>

#include "kinds.hpp"

namespace tilescape {
namespace {

class NamedField final : public Field {
 public:
  NamedField(kinds::Named label, FieldPtr field)
      : label_(std::move(label)), field_(std::move(field)) {}

  void sample_points(const Points& points, std::span<float> out, Sampler& sampler) const override {
    field_->sample_points(points, out, sampler);
  }
  void sample_lattice(const Lattice& lattice, std::span<float> out,
                      Sampler& sampler) const override {
    field_->sample_lattice(lattice, out, sampler);
  }
  [[nodiscard]] Interval bounds(const Box& box) const override { return field_->bounds(box); }
  [[nodiscard]] Interval lattice_bounds(const Lattice& lattice, Sampler& sampler) const override {
    return field_->lattice_bounds(lattice, sampler);
  }
  [[nodiscard]] bool is_planar() const override { return field_->is_planar(); }
  [[nodiscard]] FieldPtr ground_height() const override { return field_->ground_height(); }
  [[nodiscard]] FieldDescription describe() const override { return kinds::describe(label_); }

  [[nodiscard]] const kinds::Named& label() const { return label_; }

 private:
  kinds::Named label_;
  FieldPtr field_;
};

}  // namespace

FieldPtr fields::named(std::string_view name, int version, FieldPtr field) {
  return std::make_shared<NamedField>(kinds::Named{std::string(name), version}, std::move(field));
}

Result<FieldPtr> kinds::Named::make() const {
  std::string offered = "and it was not supplied";
  for (const FieldPtr& field : supplied) {
    const auto* named = dynamic_cast<const NamedField*>(field.get());
    if (named == nullptr || named->label().name != name) continue;
    if (named->label().version == version) return field;
    offered = fmt::format("but version {} was supplied", named->label().version);
  }
  return fail(
      "it is version {1} of the game's own field {0:?}, {2}; open the world in that game, with "
      "fields::named({0:?}, {1}, field) among the host's parts",
      name, version, offered);
}

}  // namespace tilescape

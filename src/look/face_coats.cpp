#include "face_coats.hpp"

#include <algorithm>

namespace tilescape::look {

int FaceCoats::material_weight(MaterialId material, std::uint32_t vertex) const {
  const Blend& blend = surface_.blend;
  int sum = blend.biomes.empty() ? full_weight : 0;
  for (std::size_t i = 0; i < blend.biomes.size(); ++i) {
    if (blend.materials_of_biome(i)[face_] == material) sum += blend.weights_of_biome(i)[vertex];
  }
  return std::min(sum, full_weight);
}

int FaceCoats::overlay_weight(const Coat& overlay, std::uint32_t vertex) const {
  const int weight = surface_.blend.weights_of_overlay(overlay.list)[vertex];
  const std::vector<MaterialId>& hosts = overlays_[overlay.number].materials;
  if (weight == 0 || hosts.empty()) return weight;
  // It fades out with the materials that it lies on.
  int share = 0;
  for (const Coat& material : std::span(coats_).first(materials_)) {
    if (std::ranges::count(hosts, material.number) > 0) {
      share += material_weight(material.number, vertex);
    }
  }
  return weight * std::min(share, full_weight) / full_weight;
}

void FaceCoats::trim(std::size_t first, std::size_t most) {
  while (coats_.size() > most) {
    const auto from = coats_.begin() + static_cast<std::ptrdiff_t>(first);
    coats_.erase(std::ranges::min_element(from, coats_.end(), {}, &Coat::presence));
  }
}

void FaceCoats::find(std::size_t face) {
  face_ = face;
  const Blend& blend = surface_.blend;
  const Face& polygon = surface_.faces[face];
  const auto add_if_present = [&](Coat coat, const auto& weight) {
    for (unsigned corner = 0; corner < polygon.corners; ++corner) {
      coat.presence += weight(surface_.vertex(polygon, corner));
    }
    if (coat.presence > 0) coats_.push_back(coat);
  };

  coats_.clear();
  for (std::size_t i = 0; i < blend.biomes.size(); ++i) {
    const MaterialId material = blend.materials_of_biome(i)[face];
    if (std::ranges::count(coats_, material, &Coat::number) > 0) continue;
    add_if_present({material, i}, [&](auto vertex) { return material_weight(material, vertex); });
  }
  if (coats_.empty()) coats_.push_back({polygon.material, 0});
  trim(0, most_coats);
  materials_ = count();

  for (std::size_t i = 0; i < blend.overlays.size(); ++i) {
    const Coat overlay{blend.overlays[i], i};
    if (overlay.number >= overlays_.size()) continue;
    add_if_present(overlay, [&](auto vertex) { return overlay_weight(overlay, vertex); });
  }
  trim(materials_, most_coats);
}

CoatVertex FaceCoats::at(std::uint32_t vertex) const {
  CoatVertex out;
  for (int slot = 0; slot < count(); ++slot) {
    const Coat& coat = coats_[slot];
    out.numbers[slot] = coat.number;
    out.weights[slot] = static_cast<std::uint8_t>(
        slot < materials_ ? material_weight(coat.number, vertex) : overlay_weight(coat, vertex));
  }
  return out;
}

}  // namespace tilescape::look

#include "tilescape/world/snapshot.hpp"

#include <algorithm>
#include <utility>

#include "tilescape/field/sampler.hpp"

namespace tilescape {
namespace {

class EditedDensity final : public Field {
 public:
  explicit EditedDensity(Snapshot world) : world_(std::move(world)) {}

  void sample_points(const Points& points, std::span<float> out, Sampler& sampler) const override {
    sampler.sample(world_.recipe->density, points, out);
    for (std::size_t i = 0; i < out.size(); ++i) {
      const Cell cell = world_.recipe->grid.cell_at({points.x[i], points.y[i], points.z[i]});
      if (const CellEdit& edit = world_.edits.at(cell); edit.reshapes()) {
        out[i] = edit.density(out[i]);
      }
    }
  }

 private:
  Snapshot world_;
};

}  // namespace

Snapshot::Snapshot(Recipe unedited) : recipe(std::make_shared<const Recipe>(std::move(unedited))) {}

void Snapshot::assign(const CellChanges& changes, Revision when) {
  edits.assign(changes.edits, when);
  data.assign(changes.data, when);
  revision = std::max(revision, when);
}

std::vector<Region> pages_unlike(const Snapshot& a, const Snapshot& b) {
  std::vector<ivec3> pages = a.edits.pages_unlike(b.edits);
  for (const ivec3 page : a.data.pages_unlike(b.data)) pages.push_back(page);
  std::ranges::sort(pages, LayerOrder{});
  pages.erase(std::ranges::unique(pages).begin(), pages.end());
  std::vector<Region> regions(pages.size());
  std::ranges::transform(pages, regions.begin(), cells_of_page);
  return regions;
}

Result<Snapshot> adopt(const Snapshot& world, Recipe recipe, const Renames& renames) {
  if (auto valid = validate(recipe); !valid) return fail(valid.error());
  const Recipe& old = *world.recipe;
  if (recipe.grid.voxel() != old.grid.voxel() && !(world.edits.empty() && world.data.empty())) {
    return fail("the world was edited with voxels of {} m, so it cannot take voxels of {} m",
                old.grid.voxel(), recipe.grid.voxel());
  }
  std::vector<bool> used(old.look.materials.size());
  world.edits.for_each(everywhere, [&](Cell /*cell*/, const CellEdit& edit, Revision /*when*/) {
    if (edit.material != no_material) used[edit.material] = true;
  });
  std::vector<MaterialId> new_ids(used.size());
  for (std::size_t id = 0; id < used.size(); ++id) {
    if (!used[id]) continue;
    const std::string& name = old.look.materials[id].name;
    const auto renamed = renames.find(name);
    const auto found = find_material(recipe, renamed == renames.end() ? name : renamed->second);
    if (!found) {
      return fail("the edits use \"{}\", so the new recipe must keep it or rename it: {}", name,
                  found.error().message);
    }
    new_ids[id] = *found;
  }

  CellChanges changes;
  world.edits.for_each(everywhere, [&](Cell cell, CellEdit edit, Revision /*when*/) {
    if (edit.material == no_material) return;
    const MaterialId id = std::exchange(edit.material, new_ids[edit.material]);
    if (id != edit.material || renames.contains(old.look.materials[id].name)) {
      changes.edits.push_back({cell, edit});
    }
  });
  Snapshot adopted = world;
  adopted.recipe = std::make_shared<const Recipe>(std::move(recipe));
  if (!changes.empty()) adopted.assign(changes, world.revision + 1);
  return adopted;
}

FieldPtr edited_density(const Snapshot& world) {
  return world.edits.empty() ? world.recipe->density : std::make_shared<EditedDensity>(world);
}

}  // namespace tilescape

#include <array>

#include "audit/probe.hpp"
#include "audit/sound.hpp"
#include "tilescape/surface/audit.hpp"

namespace tilescape {
namespace audit {
namespace {

constexpr auto owner_findings = std::to_array<NamedFinding<OwnerAudit>>({
    {"air_owners", &OwnerAudit::air_owners},
    {"buried_faces", &OwnerAudit::buried_faces},
    {"distant_owners", &OwnerAudit::distant_owners},
});

bool is_near_owner(const Surface& surface, const Face& face, float limit) {
  for (unsigned corner = 0; corner < face.corners; ++corner) {
    const vec3 offset = surface.positions[surface.vertex(face, corner)] - vec3(face.owner);
    if (glm::any(glm::greaterThan(glm::abs(offset), vec3(limit)))) return false;
  }
  return true;
}

OwnerAudit audit_holders(const Surface& surface) {
  OwnerAudit audit;
  for (const Face& face : surface.faces) {
    if (face.role == Role::water || is_near_owner(surface, face, 0.5F)) continue;
    audit.distant_owners.add(centre_of(surface, face));
  }
  return audit;
}

OwnerAudit audit_solids(const Surface& surface, const Grid& grid, Probe& probe) {
  for (const Face& face : surface.faces) {
    if (face.role == Role::water) continue;
    const Cell owner = surface.owner(face);
    probe.ask(grid.centre(owner));
    if (face.side != Side::none) probe.ask(grid.centre(grid.neighbour(owner, face.side)));
  }
  auto density = probe.answers().begin();
  const auto next_is_solid = [&density] { return *density++ > 0.0F; };

  OwnerAudit audit;
  for (const Face& face : surface.faces) {
    if (face.role == Role::water) continue;
    if (!next_is_solid()) audit.air_owners.add(centre_of(surface, face));
    if (face.side != Side::none && next_is_solid()) {
      audit.buried_faces.add(centre_of(surface, face));
    }
    if (!is_near_owner(surface, face, 1.0F)) audit.distant_owners.add(centre_of(surface, face));
  }
  return audit;
}

}  // namespace
}  // namespace audit

std::vector<Fault> OwnerAudit::faults() const {
  return audit::faults_in(*this, audit::owner_findings);
}

OwnerAudit audit_owners(std::span<const Surface> surfaces, const FieldPtr& density,
                        const Grid& grid, Executor& executor, bool solid_owners) {
  const audit::SoundSurfaces sound = audit::sound_surfaces(surfaces, executor);
  std::vector probes(executor.workers(), audit::Probe(density, grid));
  std::vector<OwnerAudit> parts(sound.list.size());
  executor.for_each(parts.size(), [&](std::size_t index, std::size_t worker) {
    const Surface& surface = *sound.list[index];
    if (surface.part == Part::wall) return;
    parts[index] = solid_owners ? audit::audit_solids(surface, grid, probes[worker])
                                : audit::audit_holders(surface);
  });
  OwnerAudit total;
  for (const OwnerAudit& part : parts) {
    for (const auto& named : audit::owner_findings) (total.*named.member).add(part.*named.member);
  }
  return total;
}

}  // namespace tilescape

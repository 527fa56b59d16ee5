#pragma once

#include <span>
#include <vector>

#include "tilescape/surface/audit.hpp"

namespace tilescape::audit {

/// The surfaces that can be walked safely: those that are not malformed.
struct SoundSurfaces {
  std::vector<const Surface*> list;
  Finding malformed;
};

[[nodiscard]] SoundSurfaces sound_surfaces(std::span<const Surface> surfaces, Executor& executor);

/// In grid units from the world's origin.
[[nodiscard]] inline dvec3 place_of(const Surface& surface, std::uint32_t vertex) {
  return dvec3(surface.origin) + dvec3(surface.positions[vertex]);
}

/// The mean of a face's corners, in grid units from the world's origin.
[[nodiscard]] dvec3 centre_of(const Surface& surface, const Face& face);

/// A member of an audit, and the name under which it is reported.
template <class Audit>
struct NamedFinding {
  std::string_view name;
  Finding Audit::* member;
};

template <class Audit>
[[nodiscard]] std::vector<Fault> faults_in(const Audit& audit, const auto& named_findings) {
  std::vector<Fault> faults;
  for (const auto& [name, member] : named_findings) {
    if ((audit.*member).count != 0) faults.push_back({name, audit.*member});
  }
  return faults;
}

}  // namespace tilescape::audit

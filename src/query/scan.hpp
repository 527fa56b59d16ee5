#pragma once

#include "indexed_surface.hpp"
#include "path.hpp"

namespace tilescape::detail {

/// One query's exact test, which is given every face whose bounds its path may touch.
class Probe {
 public:
  explicit Probe(const Path& its_path) : path(its_path) {}

  /// It may shorten `path`, and is then spared the faces beyond.
  virtual void test(const IndexedSurface& indexed, std::uint32_t face) = 0;

  Path path;

 protected:
  ~Probe() = default;
};

/// Gives `probe` its candidates in `table`, the nearest brick first. `from` is where its path
/// reaches the table's bounds.
void scan(const IndexedSurface& indexed, const FaceTable& table, double from, Probe& probe);

}  // namespace tilescape::detail

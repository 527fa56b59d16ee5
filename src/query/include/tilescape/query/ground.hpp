#pragma once

#include <array>
#include <cstddef>
#include <functional>
#include <memory>
#include <optional>
#include <vector>

#include "tilescape/query/hit.hpp"

namespace tilescape {

namespace detail {
struct IndexedSurface;
class ChunkMap;
}  // namespace detail

/// A face in place. It is valid until its chunk is next set or erased.
struct FaceView {
  FaceRef ref;
  const Surface& surface;
  const Face& face;

  [[nodiscard]] Cell owner() const { return surface.owner(face); }
};

/// The surfaces that are drawn, and the queries on them. All is in metres. Faces of `Role::water`
/// are not solid, and no query sees them.
///
/// Any number of threads may call the const functions at once, and none that returns a `Found` or
/// visits allocates. Answers have the same bits on every machine, in any order of loading.
class Ground {
 public:
  /// A surface with its lookup table.
  class Piece {
   public:
    /// The memory that the table takes.
    [[nodiscard]] std::size_t bytes() const;

   private:
    friend Ground;
    std::shared_ptr<const detail::IndexedSurface> indexed_;
  };

  /// One binning pass over the faces; any thread may call it. `surface` must not be null.
  [[nodiscard]] static Piece prepare(std::shared_ptr<const Surface> surface);

  /// With nothing loaded. There is never data outside `region`.
  explicit Ground(const Grid& grid, const Region& region = everywhere);
  /// From a bake of `region`, all of which counts as loaded.
  Ground(const Grid& grid, const Region& region, std::vector<Surface> surfaces);

  Ground(Ground&& other) noexcept;
  Ground& operator=(Ground&& other) noexcept;
  ~Ground();

  [[nodiscard]] const Grid& grid() const { return grid_; }
  [[nodiscard]] const Region& region() const;

  // Contents.

  /// Replaces the surface of that chunk and part.
  void set(Piece piece);
  void erase(ivec3 chunk, Part part);
  /// Null if there is none.
  [[nodiscard]] std::shared_ptr<const Surface> surface(ivec3 chunk, Part part) const;
  /// By chunk in `LayerOrder`, then by part.
  [[nodiscard]] std::vector<std::shared_ptr<const Surface>> surfaces() const;

  /// A loaded chunk may have no surface. This only tells `Miss::clear` from `Miss::no_data`: a
  /// surface is hit whether or not its chunk is marked, and unloading erases none.
  void set_loaded(ivec3 chunk, bool loaded);
  [[nodiscard]] bool is_loaded(ivec3 chunk) const;
  /// Whether `box` meets the region, and only loaded chunks in it.
  [[nodiscard]] bool has_data(const Box& box) const;

  // Rays and shapes. They pass through space with no data, so they may start anywhere.

  /// The first face along the ray. None slips between faces that share an edge or a corner.
  [[nodiscard]] Found cast(const Ray& ray) const;
  /// The first floor at or below `point`, in a cave too. Its height is the hit's `point.y`.
  [[nodiscard]] Found under(dvec3 point, double depth = endless) const {
    return cast({.origin = point, .length = depth});
  }

  /// Where `shape` first touches the ground as it moves up to `length` along `direction`. A face
  /// stops it only if the move is against the face's front and brings the two nearer. So a shape
  /// that starts touching or overlapping stops at 0 going deeper, and is free to go along or away.
  [[nodiscard]] Found sweep(const Capsule& shape, dvec3 direction, double length = endless) const;

  /// The face nearest to the axis of `shape`, if the gap to it is at most `within`. The hit's
  /// `distance` is that gap, negative for an overlap: moving by `-distance * normal` clears that
  /// face, to its front even if the axis is through it or behind it. Repeat to clear them all.
  [[nodiscard]] Found nearest(const Capsule& shape, double within = 0.0) const;

  // Faces. Visits are in a fixed order, and each face comes once.

  /// Nothing if there is no such face.
  [[nodiscard]] std::optional<FaceView> face(const FaceRef& ref) const;
  /// From 0 to `face.corners - 1`, counter-clockwise. The triangles are a fan from corner 0.
  [[nodiscard]] dvec3 corner(const FaceView& view, unsigned corner) const {
    return grid_.to_metres(view.surface.origin,
                           view.surface.positions[view.surface.vertex(view.face, corner)]);
  }

  /// Calls `visit(FaceView)` for the faces that `cell` owns.
  template <class Visit>
  void visit_faces_of(Cell cell, const Visit& visit) const {
    each_face_of(cell, std::cref(visit));
  }

  /// Calls `visit(FaceView)` for the faces whose bounds meet `box`.
  template <class Visit>
  void visit_faces(const Box& box, const Visit& visit) const {
    each_face_in(box, std::cref(visit));
  }

  /// Calls `visit(FaceView, std::array<dvec3, 3>)` for each triangle of those faces.
  template <class Visit>
  void visit_triangles(const Box& box, const Visit& visit) const {
    visit_faces(box, [&](const FaceView& view) {
      for (unsigned i = 2; i < view.face.corners; ++i) {
        visit(view, std::array{corner(view, 0), corner(view, i - 1), corner(view, i)});
      }
    });
  }

 private:
  using FaceVisitor = std::function<void(const FaceView&)>;
  void each_face_of(Cell cell, const FaceVisitor& visit) const;
  void each_face_in(const Box& box, const FaceVisitor& visit) const;

  Grid grid_;
  std::unique_ptr<detail::ChunkMap> chunks_;
};

}  // namespace tilescape

// Surface nets (Gibson, 1998), with each vertex at the mean of its loop's crossings.

#include <algorithm>

#include "cut_corners.hpp"
#include "net.hpp"
#include "tilescape/meshers/mesher.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "surface_nets.cpp"
#include <hwy/foreach_target.h>

#include "net-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace tilescape::HWY_NAMESPACE {
namespace {

/// Turns each quad so that its shorter diagonal starts at its first corner.
void choose_diagonals(const detail::Net& net, const vec3* positions) {
  for (std::size_t i = 0; i < net.quad_count; i += lanes) {
    detail::Quad* const quads = net.quads + i;
    const auto corner = [=](int k) HWY_ATTR {
      return load_records([=](std::size_t lane) { return &positions[quads[lane][k]].x; });
    };
    const Floats3 first = transpose(corner(0) - corner(2)).xyz();
    const Floats3 second = transpose(corner(1) - corner(3)).xyz();
    const FloatMask turn = dot(second, second) < dot(first, first);

    float* const words = reinterpret_cast<float*>(quads);
    const Floats4 q = transpose(load_records([=](std::size_t lane) { return words + 4 * lane; }));
    store_records(transpose({hn::IfThenElse(turn, q.y, q.x), hn::IfThenElse(turn, q.z, q.y),
                             hn::IfThenElse(turn, q.w, q.z), hn::IfThenElse(turn, q.x, q.w)}),
                  words);
  }
}

/// The mean of its crossings would shrink a voxel that was dug or placed to a speck.
void pin_cut_corners(const Block& block, const detail::Net& net, vec3* positions) {
  if (block.cuts().empty()) return;
  const vec3 first_centre = vec3(block.sampled().min - block.origin()) + 0.5F;
  for (std::size_t i = 0; i < net.vertex_count; ++i) {
    if (!detail::has_cut_corner(block, net.index[i])) continue;
    positions[i] = first_centre + vec3(detail::unpack(net.place[i])) +
                   detail::cut_corner(block, net.index[i], detail::net_table().loop(net.loop[i]));
  }
}

void mesh_surface_nets(const Block& block, Surface& out, Scratch& scratch) {
  Scratch::Frame frame(scratch);
  const detail::Net net = detail::build_net(block, 0, frame);
  const VertexWriter vertices(block, Shading::smooth, net.vertex_count, out);
  const Floats3 first_sample = splat(vec3(block.sampled().min - block.origin()));
  for_each_vertex(block, net, net.loop,
                  [&](std::size_t i, const Floats3& offset, const Floats3& normal) HWY_ATTR {
                    store(first_sample + unpack_place(load(net.place + i)) + snap(offset),
                          vertices.positions + i);
                    store(normal, vertices.normals + i);
                  });
  pin_cut_corners(block, net, vertices.positions);
  choose_diagonals(net, vertices.positions);
  detail::write_quads(block, net, out);
}

}  // namespace
}  // namespace tilescape::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace tilescape {
namespace {

HWY_EXPORT(mesh_surface_nets);

class SurfaceNets final : public Mesher {
 public:
  [[nodiscard]] MesherTraits traits() const override {
    return {.name = "surface-nets", .sampling = {.halo = {2, 2}}, .shares_vertices = true};
  }
  void mesh(const Block& block, Surface& out, Scratch& scratch) const override {
    HWY_DYNAMIC_DISPATCH(mesh_surface_nets)(block, out, scratch);
  }
};

}  // namespace

MesherPtr surface_nets_mesher(const MesherOptions& /*options*/) {
  return std::make_shared<SurfaceNets>();
}

}  // namespace tilescape
#endif

// One sweep in the order of x, then y, joins each point to all that it can see behind it. Edge
// flips (Lawson, 1977) then improve the shapes. Every decision about validity is exact.

#include "tilescape/surface/triangulate.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

#include "tilescape/core/binned.hpp"

namespace tilescape {
namespace {

using Index = std::uint32_t;
constexpr Index none = ~Index{0};

/// Above 0 if c is to the left of the line from a to b.
std::int64_t turn(PlanePoint a, PlanePoint b, PlanePoint c) {
  return (b.x - a.x) * (c.y - a.y) - (b.y - a.y) * (c.x - a.x);
}

/// A border segment, from its earlier point to its later.
struct Span {
  Index from;
  Index to;
  /// 1 if the area is above it, -1 if below.
  int area_above;
};

/// Sorts the points, and gives the segments that do not cancel, in the order of their first points
/// and then from the bottom up.
std::vector<Span> spans_of(std::span<const Segment> border, std::vector<PlanePoint>& points) {
  if (border.empty()) return {};
  struct End {
    std::uint64_t key;
    Index place;
  };
  PlanePoint least = border.front().from;
  std::int64_t right = least.x;
  for (const Segment& segment : border) {
    least = glm::min(least, segment.from);
    right = std::max(right, segment.from.x);
  }
  const auto shift = std::bit_width(static_cast<std::uint64_t>(right - least.x) / border.size());
  std::vector<Binned<End>::Entry> entries;
  entries.reserve(2 * border.size());
  for (const Segment& segment : border) {
    for (const PlanePoint point : {segment.from - least, segment.to - least}) {
      const End end{static_cast<std::uint64_t>(point.x << 32 | point.y),
                    static_cast<Index>(entries.size())};
      entries.push_back({static_cast<int>(point.x >> shift), end});
    }
  }
  // The order of the ends at one point changes nothing.
  const Binned<End> sorted(static_cast<int>((right - least.x) >> shift) + 1, entries,
                           [](const End& a, const End& b) { return a.key < b.key; });
  const std::span<const End> ends = sorted.all();
  std::vector<Index> number(ends.size());
  for (std::size_t i = 0; i < ends.size(); ++i) {
    const Segment& segment = border[ends[i].place / 2];
    if (i == 0 || ends[i].key != ends[i - 1].key) {
      points.push_back(ends[i].place % 2 == 0 ? segment.from : segment.to);
    }
    number[ends[i].place] = static_cast<Index>(points.size() - 1);
  }

  std::vector<Span> spans;
  spans.reserve(border.size());
  for (const End& end : ends) {
    const Span span{number[end.place], number[end.place ^ 1], end.place % 2 == 0 ? 1 : -1};
    if (span.from >= span.to) continue;
    auto place = spans.end();
    while (place != spans.begin() && place[-1].from == span.from &&
           turn(points[span.from], points[span.to], points[place[-1].to]) > 0) {
      --place;
    }
    const bool cancels = place != spans.begin() && place[-1].from == span.from &&
                         place[-1].to == span.to && place[-1].area_above != span.area_above;
    if (cancels) {
      spans.erase(place - 1);
    } else {
      spans.insert(place, span);
    }
  }
  return spans;
}

/// Triangles that know their neighbours. Side k of a triangle runs from its corner k to the next,
/// and is numbered 3 x the triangle + k.
struct Mesh {
  std::vector<std::array<Index, 3>> triangles;
  /// For each side, the side of the triangle across it, if there is one.
  std::vector<Index> twin;

  [[nodiscard]] Index& start(Index side) { return triangles[side / 3][side % 3]; }
  void join(Index a, Index b) {
    if (a != none) twin[a] = b;
    if (b != none) twin[b] = a;
  }
};

class Sweep {
 public:
  explicit Sweep(std::span<const PlanePoint> points) : points_(points) {
    mesh_.triangles.reserve(points.size() + points.size() / 4);
    links_.reserve(3 * points.size());
    edges_.reserve(3 * points.size());
  }

  /// `leaving` are the spans that start at `point`, from the bottom up.
  void visit(Index point, std::span<const Span> leaving) {
    const auto side_of = [&](const Span& span) {
      return span.to == point ? 0 : turn(points_[span.from], points_[span.to], points_[point]);
    };
    const auto first = std::ranges::partition_point(
        open_, [&](const Strip& strip) { return side_of(strip.top.span) > 0; });
    auto end = first;
    fronts_.clear();
    Front carried_top{};
    carried_top.chain = none;
    for (; end != open_.end() && side_of(end->bottom.span) >= 0; ++end) {
      // Both chains end at the strip's latest point, which this one always sees.
      const Index shared = new_edge();
      const Index bottom = join_chain(end->bottom.chain, point, shared, true);
      const Index top = join_chain(end->top.chain, point, shared, false);
      if (end->bottom.span.to != point) fronts_.push_back({end->bottom.span, bottom});
      if (end->top.span.to != point) carried_top = {end->top.span, top};
    }
    for (const Span& span : leaving) fronts_.push_back({span, new_link(point, none, none)});
    if (carried_top.chain != none) fronts_.push_back(carried_top);

    const std::ptrdiff_t place = first - open_.begin();
    const std::ptrdiff_t growth = std::ssize(fronts_) / 2 - (end - first);
    if (growth < 0) open_.erase(first, first - growth);
    if (growth > 0) open_.insert(first, growth, Strip{});
    for (std::size_t i = 0; i + 1 < fronts_.size(); i += 2) {
      open_[place + i / 2] = {fronts_[i], fronts_[i + 1]};
    }
  }

  [[nodiscard]] Mesh& mesh() { return mesh_; }

 private:
  /// A chain of points that wait for triangles, from its latest back to the start of a span.
  struct Link {
    Index point;
    Index previous;
    /// From the previous link's point.
    Index edge;
  };
  struct Front {
    Span span;
    Index chain;
  };
  /// The area between two spans that the sweep is passing.
  struct Strip {
    Front bottom;
    Front top;
  };

  Index new_edge() {
    edges_.push_back(none);
    return static_cast<Index>(edges_.size() - 1);
  }
  Index new_link(Index point, Index previous, Index edge) {
    links_.push_back({point, previous, edge});
    return static_cast<Index>(links_.size() - 1);
  }

  /// Adds the triangles between `point` and as much of a chain as it sees. Returns the new chain.
  Index join_chain(Index chain, Index point, Index edge, bool bottom) {
    for (Link link = links_[chain]; link.previous != none; link = links_[chain]) {
      const Index older = links_[link.previous].point;
      const std::int64_t bend = turn(points_[older], points_[link.point], points_[point]);
      if (bottom ? bend >= 0 : bend <= 0) break;
      const Index outer = new_edge();
      if (bottom) {
        add_triangle({older, point, link.point}, {outer, edge, link.edge});
      } else {
        add_triangle({older, link.point, point}, {link.edge, edge, outer});
      }
      edge = outer;
      chain = link.previous;
    }
    return new_link(point, chain, edge);
  }

  void add_triangle(const std::array<Index, 3>& corners, const std::array<Index, 3>& edges) {
    mesh_.triangles.push_back(corners);
    for (const Index edge : edges) {
      const auto side = static_cast<Index>(mesh_.twin.size());
      mesh_.twin.push_back(none);
      mesh_.join(side, edges_[edge]);
      edges_[edge] = side;
    }
  }

  std::span<const PlanePoint> points_;
  Mesh mesh_;
  std::vector<Strip> open_;
  std::vector<Front> fronts_;
  std::vector<Link> links_;
  /// For each edge, the side of the first triangle to use it.
  std::vector<Index> edges_;
};

/// Whether d is clearly inside the circle through a, b and c. The margin makes the flips end.
bool in_circle(PlanePoint a, PlanePoint b, PlanePoint c, PlanePoint d) {
  const auto term = [d](PlanePoint p, PlanePoint q, PlanePoint r) {
    const dvec2 offset = p - d;
    return (offset.x * offset.x + offset.y * offset.y) * static_cast<double>(turn(d, q, r));
  };
  const dvec3 terms(term(a, b, c), term(b, c, a), term(c, a, b));
  return terms.x + terms.y + terms.z >
         1e-9 * (std::abs(terms.x) + std::abs(terms.y) + std::abs(terms.z));
}

void flip_edges(std::span<const PlanePoint> points, std::int64_t short_enough, Mesh& mesh) {
  const auto next = [](Index side) { return side % 3 == 2 ? side - 2 : side + 1; };
  const auto is_long = [&](Index side) {
    const PlanePoint span = glm::abs(points[mesh.start(side)] - points[mesh.start(next(side))]);
    return std::max(span.x, span.y) > short_enough;
  };
  std::vector<Index> doubtful;
  for (Index side = 0; side < mesh.twin.size(); ++side) {
    if (mesh.twin[side] < side && is_long(side)) doubtful.push_back(side);
    while (!doubtful.empty()) {
      // The triangles a b c and b a d become a d c and b c d.
      const Index ab = doubtful.back();
      const Index ba = mesh.twin[ab];
      doubtful.pop_back();
      if (ba == none || !is_long(ab)) continue;
      const Index bc = next(ab);
      const Index ad = next(ba);
      const Index c = mesh.start(next(bc));
      const Index d = mesh.start(next(ad));
      if (!in_circle(points[mesh.start(ab)], points[mesh.start(ba)], points[c], points[d]))
        continue;
      mesh.start(bc) = d;
      mesh.start(ad) = c;
      mesh.join(ab, mesh.twin[ad]);
      mesh.join(ba, mesh.twin[bc]);
      mesh.join(bc, ad);
      doubtful.insert(doubtful.end(), {ab, ba, next(bc), next(ad)});
    }
  }
}

}  // namespace

Triangulation triangulate(std::span<const Segment> border, std::int64_t short_enough) {
  Triangulation result;
  const std::vector<Span> spans = spans_of(border, result.points);
  std::vector<bool> used(result.points.size());
  for (const Span& span : spans) used[span.from] = used[span.to] = true;

  Sweep sweep(result.points);
  auto first = spans.begin();
  for (Index point = 0; point < result.points.size(); ++point) {
    const auto end =
        std::find_if(first, spans.end(), [=](const Span& s) { return s.from != point; });
    if (used[point]) sweep.visit(point, {first, end});
    first = end;
  }
  flip_edges(result.points, short_enough, sweep.mesh());
  result.triangles = std::move(sweep.mesh().triangles);
  return result;
}

}  // namespace tilescape

#include "pieces.hpp"

#include <array>
#include <cmath>

namespace tilescape::art {
namespace {

/// The texels' places, each pushed aside by noise.
class Wobble {
 public:
  Wobble(Dice dice, float amount)
      : x_(clouds(dice[0], 11, 4, 0.48F)), y_(clouds(dice[1], 11, 4, 0.48F)), amount_(amount) {}

  /// Positive, so that conversion to an integer rounds down.
  [[nodiscard]] vec2 place(int i) const {
    return place_of(i) + vec2(x_[i], y_[i]) * amount_ + vec2(side);
  }

 private:
  Layer x_;
  Layer y_;
  float amount_;
};

/// The points of one cell of a lattice and of the eight round it, from that cell's corner.
struct Neighbours {
  std::array<vec2, 9> points;
  std::array<int, 9> numbers;
};

std::vector<Neighbours> neighbours_of(Dice dice, ivec2 count) {
  std::vector<Neighbours> cells(count.x * count.y);
  for (int cell = 0; cell < std::ssize(cells); ++cell) {
    for (int n = 0; n < 9; ++n) {
      const ivec2 step(n % 3 - 1, n / 3 - 1);
      const ivec2 other = (ivec2(cell % count.x, cell / count.x) + step + count) % count;
      const int number = other.y * count.x + other.x;
      cells[cell].numbers[n] = number;
      cells[cell].points[n] = vec2(step) + 0.5F + 0.46F * dice[number].offset();
    }
  }
  return cells;
}

/// One side of the canvas cut into `count` spans, which wrap round.
class Cuts {
 public:
  struct Span {
    int number;
    float from_middle;
    float half_length;

    [[nodiscard]] float inside() const { return half_length - std::abs(from_middle); }
  };

  /// `shift` is in spans.
  Cuts(Dice dice, int count, float unevenness, float shift) : count_(count) {
    for (int i = 0; i <= 4 * count; ++i) {
      const float cut = static_cast<float>(i) - shift + unevenness * dice[i % count].unit();
      cuts_.push_back(cut * side / static_cast<float>(count));
    }
  }

  /// `along` is within half a side of the range from `side` to twice that.
  [[nodiscard]] Span at(float along) const {
    int i = static_cast<int>(along) * count_ / side;
    while (cuts_[i] > along) --i;
    while (cuts_[i + 1] <= along) ++i;
    return {i % count_, along - (cuts_[i] + cuts_[i + 1]) / 2, (cuts_[i + 1] - cuts_[i]) / 2};
  }

 private:
  int count_;
  std::vector<float> cuts_;
};

}  // namespace

Pieces shards(Dice dice, ivec2 count, float wobble) {
  const Wobble places(dice[0], wobble);
  const std::vector<Neighbours> cells = neighbours_of(dice[1], count);
  const vec2 size = vec2(side) / vec2(count);
  Pieces pieces(area);
  for (int i = 0; i < area; ++i) {
    const vec2 place = places.place(i) / size;
    const ivec2 cell(place);
    const Neighbours& near = cells[cell.y % count.y * count.x + cell.x % count.x];
    const vec2 within = place - vec2(cell);

    std::array<float, 9> squares{};
    for (int n = 0; n < 9; ++n) {
      squares[n] = glm::dot(within - near.points[n], within - near.points[n]);
    }
    const auto own = std::ranges::min_element(squares) - squares.begin();
    // The square of twice the distance to the nearest bisector, in texels.
    float least = area;
    for (int n = 0; n < 9; ++n) {
      if (n == own) continue;
      const vec2 apart = (near.points[n] - near.points[own]) / size;
      const float excess = squares[n] - squares[own];
      least = std::min(least, excess * excess / glm::dot(apart, apart));
    }
    pieces[i] = {dice[2][near.numbers[own]], (within - near.points[own]) * size,
                 std::sqrt(least) / 2};
  }
  return pieces;
}

Masonry lay(Dice dice, const Courses& courses) {
  const Wobble places(dice[0], courses.wobble);
  const Layer sag = clouds(dice[1], {3, 5}, 2, 0.4F);
  const Layer lean = clouds(dice[2], {13, 9});
  const Cuts rows(dice[3], courses.rows, courses.unevenness, 0);
  std::vector<Cuts> joints;
  for (int row = 0; row < courses.rows; ++row) {
    const Dice own = dice[4][row];
    joints.emplace_back(own[0],
                        courses.blocks.x + own[1].below(courses.blocks.y - courses.blocks.x + 1),
                        courses.unevenness, row % 2 == 0 ? 0 : 0.5F);
  }

  Masonry masonry{Pieces(area), Pieces(area)};
  for (int i = 0; i < area; ++i) {
    const vec2 place = places.place(i);
    const Cuts::Span row = rows.at(place.y + courses.sag * sag[i]);
    const Cuts::Span block =
        joints[row.number].at(place.x + courses.lean * lean[i] * row.from_middle);
    const vec2 inside(block.inside(), row.inside());
    const vec2 in_corner = courses.corner - inside;
    const float rounded = in_corner.x > 0 && in_corner.y > 0
                              ? courses.corner - glm::length(in_corner)
                              : std::min(inside.x, inside.y);
    const Dice of_row = dice[5][row.number];
    masonry.rows[i] = {of_row[0], {0, row.from_middle}, inside.y};
    masonry.blocks[i] = {of_row[1][block.number], {block.from_middle, row.from_middle}, rounded};
  }
  return masonry;
}

}  // namespace tilescape::art

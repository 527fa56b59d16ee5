#include "tilescape/world/patch.hpp"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <cmath>
#include <optional>

#include "byte_stream.hpp"
#include "tilescape/world/edit.hpp"
#include "tilescape/world/recipe_description.hpp"

namespace tilescape {
namespace {

using detail::ByteReader;
using detail::ByteWriter;

constexpr std::string_view signature = "TSPA";
constexpr std::uint64_t format_version = 1;
constexpr std::uint64_t largest_number = std::uint64_t{1} << 62;
constexpr std::uint64_t page_cells = page_size * page_size * page_size;

// The parts of an edit that follow.
constexpr unsigned has_min = 1;
constexpr unsigned has_max = 2;
constexpr unsigned has_cut = 4;
constexpr unsigned has_material = 8;

/// Writes the cells of a map, given in its order, as pages of runs of equal values.
template <class T, class WriteValue>
class RunWriter {
 public:
  RunWriter(ByteWriter& out, const WriteValue& write_value)
      : out_(out), write_value_(write_value) {}

  void add(Cell cell, const T& value) {
    const ivec3 page = cell >> page_shift;
    const std::uint64_t place = cells_of_page(page).index_of(cell);
    // The game's bytes never make runs, so that they unpack to no more than they take.
    if (std::is_same_v<T, CellEdit> && value_ != nullptr && page == page_ && place == end_ &&
        value == *value_) {
      ++end_;
      return;
    }
    end_run();
    if (value_ == nullptr || page != page_) {
      end_page();
      out_.number(1);
      for (int axis = 0; axis < 3; ++axis) out_.signed_number(page[axis]);
      page_ = page;
      end_ = 0;
    }
    gap_ = place - end_;
    start_ = place;
    end_ = place + 1;
    value_ = &value;
  }

  void finish() {
    end_run();
    end_page();
    out_.number(0);
  }

 private:
  void end_run() {
    if (value_ == nullptr) return;
    out_.number(end_ - start_);
    out_.number(gap_);
    write_value_(*value_);
  }
  void end_page() {
    if (value_ != nullptr) out_.number(0);
  }

  ByteWriter& out_;
  const WriteValue& write_value_;
  ivec3 page_{0};
  /// Null until the first cell.
  const T* value_ = nullptr;
  std::uint64_t gap_ = 0;
  std::uint64_t start_ = 0;
  std::uint64_t end_ = 0;
};

/// Calls `take(page, first place, count)` for each run; it must read the value.
template <class Take>
void read_runs(ByteReader& in, std::uint64_t longest, const Take& take) {
  std::optional<ivec3> previous;
  while (in.number(1) == 1) {
    ivec3 page;
    for (int axis = 0; axis < 3; ++axis) {
      page[axis] = static_cast<int>(in.signed_number(cell_limit / page_size));
    }
    in.require(!previous || LayerOrder{}(*previous, page));
    previous = page;
    std::uint64_t place = 0;
    while (const std::uint64_t count = in.number(std::min(longest, page_cells - place))) {
      place += in.number(page_cells - place - count);
      take(page, static_cast<int>(place), static_cast<int>(count));
      place += count;
    }
  }
}

/// The names of the materials that are used, then the edits, then the data.
void write_cells(const Snapshot& world, const Region& region, Revision since, bool with_reverted,
                 ByteWriter& out) {
  ByteWriter cells;
  std::vector<MaterialId> used;
  const auto write_edit = [&](const CellEdit& edit) {
    const CellEdit plain;
    const unsigned parts = (edit.limits.min != plain.limits.min ? has_min : 0U) |
                           (edit.limits.max != plain.limits.max ? has_max : 0U) |
                           (edit.cut != plain.cut ? has_cut : 0U) |
                           (edit.material != plain.material ? has_material : 0U);
    cells.number(parts);
    if ((parts & has_min) != 0) cells.raw(edit.limits.min + 0.0F);
    if ((parts & has_max) != 0) cells.raw(edit.limits.max + 0.0F);
    if ((parts & has_cut) != 0) cells.raw(edit.cut);
    if ((parts & has_material) == 0) return;
    const auto number =
        static_cast<std::size_t>(std::ranges::find(used, edit.material) - used.begin());
    if (number == used.size()) used.push_back(edit.material);
    cells.number(number);
  };
  const auto write_map = [&]<class T>(const CellMap<T>& map, const auto& write_value) {
    RunWriter<T, std::remove_cvref_t<decltype(write_value)>> runs(cells, write_value);
    const auto add = [&](Cell cell, const T& value, Revision /*when*/) {
      if (with_reverted || value != T{}) runs.add(cell, value);
    };
    map.for_each(region, add, since);
    runs.finish();
  };
  write_map(world.edits, write_edit);
  write_map(world.data, [&](const std::string& bytes) { cells.text(bytes); });

  out.number(used.size());
  for (const MaterialId material : used) out.text(world.recipe->look.materials[material].name);
  out.bytes += cells.bytes;
}

CellEdit read_edit(ByteReader& in, std::span<const MaterialId> materials) {
  CellEdit edit;
  const std::uint64_t parts = in.number(has_min | has_max | has_cut | has_material);
  const auto finite = [&] {
    const auto value = in.raw<float>();
    in.require(std::isfinite(value));
    return value;
  };
  if ((parts & has_min) != 0) edit.limits.min = finite();
  if ((parts & has_max) != 0) edit.limits.max = finite();
  if ((parts & has_cut) != 0) edit.cut = finite();
  if ((parts & has_material) != 0) {
    const std::uint64_t number = in.number(largest_number);
    in.require(number < materials.size());
    if (in.ok) edit.material = materials[number];
  }
  in.require(edit.limits.min <= edit.limits.max);
  return edit;
}

std::uint64_t checksum(std::string_view bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

/// What lies between the version and the checksum.
Result<std::string_view> body_of(std::string_view bytes) {
  if (!bytes.starts_with(signature)) return fail("the bytes are not a Tilescape patch");
  ByteReader in{bytes.substr(signature.size())};
  if (const std::uint64_t version = in.number(largest_number); version > format_version) {
    return fail("the patch has format {}, and needs a newer Tilescape; this one reads format {}",
                version, format_version);
  }
  const std::string_view body = in.take(in.rest.size() - sizeof(std::uint64_t));
  const std::string_view summed = bytes.substr(0, bytes.size() - in.rest.size());
  if (in.raw<std::uint64_t>() != checksum(summed) || !in.ok) {
    return fail("the patch is damaged or cut short: its checksum is wrong");
  }
  return body;
}

}  // namespace

std::string encode_patch(const Snapshot& world, const Region& region, Revision since) {
  ByteWriter out{std::string(signature)};
  out.number(format_version);
  if (since > world.revision) since = 0;
  out.number(since);
  out.number(world.revision);
  if (since == 0) {
    for (const Cell corner : {region.min, region.max}) {
      for (int axis = 0; axis < 3; ++axis) out.signed_number(corner[axis]);
    }
  }
  write_cells(world, region, since, true, out);
  out.raw(checksum(out.bytes));
  return std::move(out.bytes);
}

Result<Patch> decode_patch(std::string_view bytes, const Recipe& recipe, std::uint64_t most_cells) {
  const auto body = body_of(bytes);
  if (!body) return fail(body.error());
  ByteReader in{*body};
  Patch patch;
  patch.since = in.number(largest_number);
  patch.revision = in.number(largest_number);
  if (patch.since == 0) {
    for (Cell* corner : {&patch.whole.min, &patch.whole.max}) {
      for (int axis = 0; axis < 3; ++axis) {
        (*corner)[axis] = static_cast<int>(in.signed_number(std::uint64_t{1} << 31));
      }
    }
  }
  std::vector<MaterialId> materials(in.number(no_material));
  for (MaterialId& material : materials) {
    const auto found = find_material(recipe, in.text(largest_number));
    if (!in.ok) break;
    if (!found) return fail("the patch does not fit the recipe: {}", found.error().message);
    material = *found;
  }

  // Runs unpack to far more than they take, so they are counted first.
  std::uint64_t count = 0;
  ByteReader ahead = in;
  read_runs(ahead, page_cells, [&](ivec3 /*page*/, int /*first*/, int length) {
    read_edit(ahead, materials);
    count += length;
  });
  if (count > most_cells) {
    return fail("the patch holds {} cells, and the limit is {}; send smaller regions", count,
                most_cells);
  }
  patch.changes.edits.reserve(count);
  read_runs(in, page_cells, [&](ivec3 page, int first, int length) {
    const CellEdit edit = read_edit(in, materials);
    for (int place = first; place < first + length; ++place) {
      patch.changes.edits.push_back({cell_in_page(page, place), edit});
    }
  });
  read_runs(in, 1, [&](ivec3 page, int place, int /*length*/) {
    patch.changes.data.push_back({cell_in_page(page, place), std::string(in.text(max_cell_data))});
  });
  if (!in.ok || !in.rest.empty()) return fail("the patch is malformed");
  return patch;
}

std::uint64_t hash(const Snapshot& world) {
  ByteWriter out;
  out.raw(hash(*world.recipe));
  write_cells(world, everywhere, 0, false, out);
  return checksum(out.bytes);
}

}  // namespace tilescape

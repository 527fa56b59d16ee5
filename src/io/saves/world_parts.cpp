#include "world_parts.hpp"

#include <algorithm>
#include <cstring>
#include <set>
#include <utility>

#include "part_names.hpp"
#include "tilescape/world/patch.hpp"

namespace tilescape::saves {
namespace {

using Names = std::set<std::string, std::less<>>;

constexpr std::size_t slab_samples = std::size_t{1} << 20;
/// About what a `CellMap` takes for one cell.
constexpr std::uint64_t cell_bytes = 48;
/// Leaves room to go on counting.
constexpr Revision last_revision = Revision{1} << 60;

/// Neighbours are alike, so their differences, sorted by byte, are mostly runs that compress well.
std::string shuffle(std::span<const std::byte> samples) {
  const std::size_t count = samples.size() / 4;
  std::string bytes(4 * count, '\0');
  char* const out = bytes.data();
  std::uint32_t last = 0;
  for (std::size_t i = 0; i < count; ++i) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, &samples[4 * i], 4);
    const std::uint32_t step = bits - std::exchange(last, bits);
    const std::uint32_t folded = step << 1 ^ (0U - (step >> 31));
    for (int byte = 0; byte < 4; ++byte)
      out[byte * count + i] = static_cast<char>(folded >> 8 * byte);
  }
  return bytes;
}

void unshuffle(std::string_view bytes, std::span<float> samples) {
  std::uint32_t bits = 0;
  for (std::size_t i = 0; i < samples.size(); ++i) {
    std::uint32_t folded = 0;
    for (int byte = 0; byte < 4; ++byte) {
      folded |= std::uint32_t{static_cast<std::uint8_t>(bytes[byte * samples.size() + i])}
                << 8 * byte;
    }
    bits += folded >> 1 ^ (0U - (folded & 1));
    std::memcpy(&samples[i], &bits, 4);
  }
}

Result<std::vector<float>> read_samples(ArchiveReader& archive, const SamplesWanted& wanted) {
  // The field that takes them adds its ranges.
  constexpr std::uint64_t sample_bytes = 6;
  const std::uint64_t count = std::min(wanted.count, std::uint64_t{1} << 60);
  if (const auto allowed = archive.spend(count * sample_bytes); !allowed) {
    return fail(allowed.error());
  }
  std::vector<float> samples;
  samples.reserve(count);
  for (std::uint64_t slab = 0; samples.size() < count; ++slab) {
    const auto bytes = archive.get(samples_part(wanted.digest, slab), wanted.label);
    if (!bytes) return fail(bytes.error());
    const std::size_t more = std::min<std::uint64_t>(slab_samples, count - samples.size());
    if (bytes->size() != 4 * more) return damage(wanted.label, "its size is wrong");
    samples.resize(samples.size() + more);
    unshuffle(*bytes, std::span(samples).last(more));
  }
  return samples;
}

Result<> read_page(ArchiveReader& archive, std::string_view name, const Region& page,
                   Snapshot& world) {
  const std::string label = label_of(name);
  const auto bytes = archive.get(name, label);
  if (!bytes) return fail(bytes.error());
  const auto patch = decode_patch(*bytes, *world.recipe, page_size * page_size * page_size);
  if (!patch) return damage(label, patch.error().message);

  const auto& [edits, data] = patch->changes;
  const auto is_inside = [&page](const auto& change) { return page.contains(change.cell); };
  if (!std::ranges::all_of(edits, is_inside) || !std::ranges::all_of(data, is_inside)) {
    return damage(label, "it holds cells of another page");
  }
  std::uint64_t memory = (edits.size() + data.size()) * cell_bytes;
  for (const auto& [cell, value] : data) memory += value.size();
  // A game may have gone back to an earlier snapshot since the page was written.
  const Revision when =
      std::max<Revision>(1, std::min(patch->revision, archive.contents().revision));
  return archive.spend(memory).map([&] { world.assign(patch->changes, when); });
}

Result<> read_attachment(ArchiveReader& archive, std::string_view name, Attachments& attachments) {
  return archive.get(name, label_of(name)).and_then([&](std::string bytes) {
    const std::size_t size = bytes.size();
    attachments.emplace(name.substr(attachments_folder.size()), std::move(bytes));
    return archive.spend(size);
  });
}

/// Removes the parts in `folder` that are not `kept`.
void sweep(ArchiveWriter& archive, std::string_view folder, const Names& kept) {
  const auto& parts = archive.contents().parts;
  std::vector<std::string> unwanted;
  for (auto part = parts.lower_bound(folder); part != parts.end(); ++part) {
    if (!part->first.starts_with(folder)) break;
    if (!kept.contains(part->first)) unwanted.push_back(part->first);
  }
  for (const std::string& name : unwanted) archive.remove(name);
}

void write_samples(ArchiveWriter& archive, const RecipeDescription& description) {
  Names kept;
  for (const auto& [digest, samples] : description.samples) {
    for (std::size_t first = 0; first < samples.size() / 4; first += slab_samples) {
      const std::string& name = *kept.insert(samples_part(digest, first / slab_samples)).first;
      if (archive.contents().parts.contains(name)) continue;
      const std::size_t count = std::min(slab_samples, samples.size() / 4 - first);
      archive.put(name, shuffle(samples.subspan(4 * first, 4 * count)));
    }
  }
  sweep(archive, samples_folder, kept);
}

/// A cell that was put back as it was still counts: a client that has the old edit must be told.
bool has_cells(const Snapshot& world, const Region& page) {
  bool found = false;
  const auto note = [&found](const auto&... /*cell*/) { found = true; };
  world.edits.for_each(page, note);
  world.data.for_each(page, note);
  return found;
}

}  // namespace

Result<SavedWorld> read_parts(ArchiveReader& archive, const HostParts& host) {
  const auto bytes = archive.get(recipe_part, label_of(recipe_part));
  if (!bytes) return fail(bytes.error());
  auto recipe = rebuild_recipe(
      *bytes, [&archive](const SamplesWanted& wanted) { return read_samples(archive, wanted); },
      host);
  if (!recipe) return fail(recipe.error());

  SavedWorld saved{.world = std::move(*recipe)};
  for (const auto& [name, part] : archive.contents().parts) {
    Result<> read;
    if (const auto page = page_of(name)) {
      read = read_page(archive, name, *page, saved.world);
    } else if (name.starts_with(attachments_folder)) {
      read = read_attachment(archive, name, saved.attachments);
    } else if (name != recipe_part && !name.starts_with(samples_folder)) {
      read = damage(label_of(name), "a world has no such part");
    }
    if (!read) return fail(read.error());
  }
  if (const auto sealed = archive.check_seal(); !sealed) return fail(sealed.error());
  if (archive.contents().revision > last_revision) return damage("its revision", "it is too high");
  saved.world.revision = std::max(saved.world.revision, archive.contents().revision);
  saved.world.edit_count = archive.contents().edit_count;
  return saved;
}

Result<> write_world(ArchiveWriter& archive, const Snapshot& world, const Snapshot* before,
                     const HostParts& host) {
  if (before == nullptr || before->recipe != world.recipe) {
    const auto description = describe(*world.recipe, host);
    if (!description) return fail(description.error());
    if (archive.put(recipe_part, description->bytes)) {
      write_samples(archive, *description);
      // The same page may now mean other materials.
      sweep(archive, cells_folder, {});
      before = nullptr;
    }
  }
  const Snapshot unedited(Recipe{});
  for (const Region& page : pages_unlike(world, before != nullptr ? *before : unedited)) {
    if (has_cells(world, page)) {
      archive.put(cells_part(page), encode_patch(world, page));
    } else {
      archive.remove(cells_part(page));
    }
  }
  return {};
}

void write_attachments(ArchiveWriter& archive, const Attachments& attachments) {
  Names kept;
  for (const auto& [name, bytes] : attachments) {
    archive.put(*kept.insert(std::string(attachments_folder) + name).first, bytes);
  }
  sweep(archive, attachments_folder, kept);
}

}  // namespace tilescape::saves

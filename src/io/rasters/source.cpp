#include "source.hpp"

#define ZLIB_CONST
#include <zip.h>
#include <zlib.h>

#include <memory>
#include <utility>

#include "formats.hpp"
#include "text.hpp"

namespace tilescape::rasters {
namespace {

namespace fs = std::filesystem;

constexpr std::array sidecar_extensions{".prj", ".hdr", ".tfw", ".PRJ", ".HDR", ".TFW"};
constexpr std::uint64_t max_sidecar_bytes = 1 << 20;
constexpr std::uint64_t max_file_bytes = 5 * max_raster_samples;
/// Unpacking goes piece by piece, so that a false size costs no memory.
constexpr std::size_t piece_bytes = 1 << 20;

Result<std::string> gunzip(std::string_view packed) {
  constexpr std::size_t smallest = 18;
  if (packed.size() < smallest || !packed.starts_with("\x1F\x8B")) {
    return damaged("gzip file", "it has no header");
  }
  std::uint64_t declared = 0;
  for (std::size_t i = 1; i <= 4; ++i) {
    declared = declared << 8U | static_cast<std::uint8_t>(packed[packed.size() - i]);
  }
  constexpr std::uint64_t best_ratio = 1032;
  if (declared > packed.size() * best_ratio) return damaged("gzip file", "its end is missing");
  if (declared > max_unpacked_bytes) {
    return fail("is cut off, or unpacks past the limit of {} bytes; check it and unpack it first",
                max_unpacked_bytes);
  }

  z_stream stream{};
  if (inflateInit2(&stream, MAX_WBITS + 16) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> closer(&stream, inflateEnd);
  stream.next_in = reinterpret_cast<const Bytef*>(packed.data());
  stream.avail_in = static_cast<uInt>(packed.size());
  std::string bytes;
  int status = Z_OK;
  while (status == Z_OK && bytes.size() <= declared) {
    bytes.resize(bytes.size() + piece_bytes);
    stream.next_out = reinterpret_cast<Bytef*>(&bytes[stream.total_out]);
    stream.avail_out = piece_bytes;
    status = inflate(&stream, Z_NO_FLUSH);
    bytes.resize(stream.total_out);
  }
  if (status != Z_STREAM_END || stream.avail_in != 0) {
    return damaged("gzip file", stream.msg != nullptr ? stream.msg : "its length is wrong");
  }
  return bytes;
}

struct Member {
  zip_uint64_t index;
  std::string name;
  std::uint64_t size;
};

std::string file_name_of(const Member& member) {
  return member.name.substr(member.name.find_last_of("/\\") + 1);
}

std::vector<Member> list_members(zip_t* zip) {
  std::vector<Member> members;
  for (zip_int64_t i = 0; i < zip_get_num_entries(zip, 0); ++i) {
    zip_stat_t stat;
    if (zip_stat_index(zip, i, 0, &stat) != 0) continue;
    Member member{stat.index, stat.name, stat.size};
    // macOS adds a hidden twin of each file.
    if (!file_name_of(member).starts_with('.')) members.push_back(std::move(member));
  }
  return members;
}

Result<Member> choose_heightmap(const std::vector<Member>& members) {
  std::map<Kind, std::vector<const Member*>> by_kind;
  for (const Member& member : members) {
    if (const Format* format = format_of(from_utf8(member.name))) {
      by_kind[format->kind].push_back(&member);
    }
  }
  if (by_kind.empty()) return fail("holds no heightmap; those end in {}", heightmap_extensions());
  const auto& best = by_kind.begin()->second;
  if (best.size() > 1) {
    return fail("holds {} heightmaps, among them {} and {}; unpack it and name the one to read",
                best.size(), excerpt(best[0]->name), excerpt(best[1]->name));
  }
  return *best.front();
}

Result<std::string> unzip_member(zip_t* zip, const Member& member, std::uint64_t max_bytes) {
  if (member.size > max_bytes) {
    return fail("{} unpacks to {} bytes, past the limit of {}; unpack it first",
                excerpt(member.name), member.size, max_bytes);
  }
  const std::unique_ptr<zip_file_t, decltype(&zip_fclose)> file(
      zip_fopen_index(zip, member.index, 0), zip_fclose);
  if (!file) {
    return fail("{} cannot be unpacked ({}); unpack it first", excerpt(member.name),
                zip_strerror(zip));
  }
  std::string bytes;
  // The read that finds the end also tests the checksum.
  for (zip_int64_t count = 1; count > 0 && bytes.size() <= member.size;) {
    const std::size_t done = bytes.size();
    bytes.resize(done + piece_bytes);
    count = zip_fread(file.get(), &bytes[done], piece_bytes);
    if (count < 0) return damaged("zip file", zip_file_strerror(file.get()));
    bytes.resize(done + count);
  }
  if (bytes.size() != member.size) return damaged("zip file", "a length is wrong");
  return bytes;
}

Result<Source> unzip(std::string_view packed) {
  const std::unique_ptr<zip_source_t, decltype(&zip_source_free)> buffer(
      zip_source_buffer_create(packed.data(), packed.size(), 0, nullptr), zip_source_free);
  const std::unique_ptr<zip_t, decltype(&zip_discard)> zip(
      zip_open_from_source(buffer.get(), ZIP_RDONLY, nullptr), zip_discard);
  if (!zip) return damaged("zip file", "its list of contents cannot be read");
  // An open archive frees the buffer too.
  zip_source_keep(buffer.get());

  const std::vector<Member> members = list_members(zip.get());
  const auto chosen = choose_heightmap(members);
  if (!chosen) return fail(chosen.error());
  auto bytes = unzip_member(zip.get(), *chosen, max_unpacked_bytes);
  if (!bytes) return fail(bytes.error());
  Source source{.name = file_name_of(*chosen), .bytes = std::move(*bytes)};

  const std::string stem = chosen->name.substr(0, chosen->name.rfind('.'));
  for (const std::string_view extension : sidecar_extensions) {
    const auto found = std::ranges::find(members, stem + std::string(extension), &Member::name);
    if (found == members.end()) continue;
    auto sidecar = unzip_member(zip.get(), *found, max_sidecar_bytes);
    if (!sidecar) return fail(sidecar.error());
    source.sidecars.emplace(lower_case(extension), std::move(*sidecar));
  }
  return source;
}

Result<> read_sidecars(fs::path path, Source& source) {
  for (const std::string_view extension : sidecar_extensions) {
    std::error_code ignored;
    if (!fs::is_regular_file(path.replace_extension(extension), ignored)) continue;
    auto bytes = read_file(path, max_sidecar_bytes);
    if (!bytes) return fail(bytes.error());
    source.sidecars.emplace(lower_case(extension), std::move(*bytes));
  }
  return {};
}

}  // namespace

bool is_archive(const fs::path& path) {
  const std::string extension = extension_of(path);
  return extension == ".zip" || extension == ".gz";
}

Result<Source> load_source(const fs::path& path) {
  const auto named = [&path](const Error& error) {
    return fail("{}: {}", to_utf8(path), error.message);
  };
  const bool zipped = extension_of(path) == ".zip";
  const bool gzipped = extension_of(path) == ".gz";
  const fs::path unpacked = gzipped ? fs::path(path).replace_extension() : path;
  if (!zipped && format_of(unpacked) == nullptr) {
    return named({"is not a known kind of heightmap; those end in " + heightmap_extensions()});
  }
  auto bytes = read_file(path, gzipped ? max_unpacked_bytes : max_file_bytes);
  if (!bytes) return fail(bytes.error());
  if (bytes->empty()) return named({"is empty; fetch or export it again"});

  if (zipped) {
    auto source = unzip(*bytes);
    if (!source) return named(source.error());
    source->archive = to_utf8(path.filename());
    return source;
  }
  if (gzipped) bytes = gunzip(*bytes);
  if (!bytes) return named(bytes.error());
  Source source{.name = to_utf8(unpacked.filename()), .bytes = std::move(*bytes)};
  if (gzipped) source.archive = to_utf8(path.filename());
  if (const auto read = read_sidecars(unpacked, source); !read) return fail(read.error());
  return source;
}

}  // namespace tilescape::rasters

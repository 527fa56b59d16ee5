#include "archive.hpp"

#include <fmt/format.h>
#include <zstd.h>

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <array>
#include <new>
#include <utility>

#include "part_names.hpp"

namespace tilescape::saves {
namespace {

namespace fs = std::filesystem;

/// "TScp"
constexpr std::uint32_t application_id = 0x54536370;
constexpr int compression_level = 3;

/// A file must have exactly these, so that it can bring no SQL of its own.
constexpr std::array<std::string_view, 3> tables{
    "CREATE TABLE world(revision INTEGER, edit_count INTEGER, seal INTEGER)",
    "CREATE TABLE contents(name TEXT PRIMARY KEY, size INTEGER, checksum INTEGER) WITHOUT ROWID",
    "CREATE TABLE parts(name TEXT PRIMARY KEY, bytes BLOB)"};

constexpr std::string_view select_world = "SELECT revision, edit_count, seal FROM world";

std::uint64_t checksum_of(std::string_view bytes) {
  return XXH3_64bits(bytes.data(), bytes.size());
}

std::uint32_t big_endian_at(std::string_view header, std::size_t offset) {
  std::uint32_t word = 0;
  for (const char byte : header.substr(offset, 4))
    word = word << 8 | static_cast<std::uint8_t>(byte);
  return word;
}

Result<> check_tables(Database& database) {
  constexpr std::string_view wrong = "they are not those that Tilescape made";
  std::size_t found = 0;
  const auto compare = [&](const Row& row) -> Result<> {
    if (found == tables.size() || row.bytes(0) != tables[found++]) return fail("{}", wrong);
    return {};
  };
  database.limit_steps(10'000);
  auto read =
      database.run("SELECT sql FROM sqlite_master WHERE sql != '' ORDER BY rowid", {}, compare);
  database.limit_steps(0);
  if (read && found != tables.size()) return fail("{}", wrong);
  return read;
}

template <class Context>
Context* or_throw(Context* context) {
  if (context == nullptr) throw std::bad_alloc();
  return context;
}

}  // namespace

tl::unexpected<Error> damage(std::string_view label, std::string_view cause) {
  return fail("is damaged in {}: {}; restore the file from a copy", label, cause);
}

std::uint64_t Contents::seal() const {
  std::string all;
  const auto add = [&all](std::uint64_t word) {
    all.append(reinterpret_cast<const char*>(&word), sizeof word);
  };
  add(revision);
  add(edit_count);
  for (const auto& [name, part] : parts) {
    add(name.size());
    all += name;
    add(part.size);
    add(part.checksum);
  }
  return checksum_of(all);
}

Result<Existing> identify(const fs::path& path, const SaveOptions& options) {
  std::error_code error;
  const fs::file_type type = fs::status(path, error).type();
  if (type == fs::file_type::not_found) return Existing::nothing;
  if (error) return fail("cannot be read: {}", error.message());
  if (type != fs::file_type::regular) return fail("is not an ordinary file");
  if (fs::file_size(path, error) == 0) return Existing::nothing;

  auto database = Database::open(path, options);
  const auto header = database.and_then(&Database::header);
  if (!header) return fail("cannot be read: {}", header.error().message);
  const std::uint32_t format = big_endian_at(*header, 60);
  if (!header->starts_with("SQLite format 3") || big_endian_at(*header, 68) != application_id ||
      format == 0) {
    return fail("is not a Tilescape world, or its header is damaged; it was left as it is");
  }
  if (format > save_format) {
    return fail("is of format {}, and needs a newer Tilescape; this one reads up to format {}",
                format, save_format);
  }
  return database->is_read_only() ? Existing::read_only_world : Existing::world;
}

void ArchiveReader::Free::operator()(ZSTD_DCtx* context) const {
  ZSTD_freeDCtx(context);
}

ArchiveReader::ArchiveReader(Database database, std::uint64_t memory_limit)
    : database_(std::move(database)),
      zstd_(or_throw(ZSTD_createDCtx())),
      memory_limit_(memory_limit) {}

Result<ArchiveReader> ArchiveReader::open(const fs::path& path, const SaveOptions& options) {
  auto database = Database::open(path, options);
  if (!database) return fail("cannot be read: {}", database.error().message);
  ArchiveReader reader(std::move(*database), options.memory_limit);
  return reader.read_contents().map([&reader] { return std::move(reader); });
}

Result<> ArchiveReader::read_contents() {
  const auto begun = database_.run("BEGIN").and_then([this] { return check_tables(database_); });
  if (!begun) return blame("its tables, or is cut short", begun.error());

  // Refusing a repeat also ends a scan of a tree whose branches were made to meet.
  int rows = 0;
  const auto take_world = [&](const Row& row) -> Result<> {
    if (++rows > 1) return fail("there are two worlds");
    contents_.revision = row.number(0);
    contents_.edit_count = row.number(1);
    stored_seal_ = row.number(2);
    return {};
  };
  const auto take_part = [this](const Row& row) -> Result<> {
    const Contents::Part part{row.number(1), row.number(2)};
    if (contents_.parts.emplace(row.bytes(0), part).second) return {};
    return fail("{} is listed twice", label_of(row.bytes(0)));
  };
  std::size_t parts = 0;
  const auto find_part = [&](const Row& row) -> Result<> {
    if (contents_.parts.contains(row.bytes(0)) && ++parts <= contents_.parts.size()) return {};
    return fail("{} is not listed", label_of(row.bytes(0)));
  };
  auto read = database_.run(select_world, {}, take_world);
  if (read) read = database_.run("SELECT name, size, checksum FROM contents", {}, take_part);
  if (read) read = database_.run("SELECT name FROM parts", {}, find_part);
  if (!read) return blame("its list of contents", read.error());
  return {};
}

Result<std::string> ArchiveReader::get(std::string_view name, std::string_view label) {
  const auto listed = contents_.parts.find(name);
  if (listed == contents_.parts.end()) return damage(label, "it is missing");
  const Contents::Part part = listed->second;

  std::optional<std::string> bytes;
  Result<> allowed;
  const auto unpack = [&](const Row& row) -> Result<> {
    const std::string_view packed = row.bytes(0);
    if (ZSTD_getFrameContentSize(packed.data(), packed.size()) != part.size ||
        part.size >= ZSTD_CONTENTSIZE_ERROR) {
      return fail("its size is wrong");
    }
    if (allowed = within_limit(part.size); !allowed) return allowed;
    bytes.emplace(part.size, '\0');
    const std::size_t size =
        ZSTD_decompressDCtx(zstd_.get(), bytes->data(), part.size, packed.data(), packed.size());
    if (size == part.size && checksum_of(*bytes) == part.checksum) return {};
    return fail("its checksum is wrong");
  };
  const auto read = database_.run("SELECT bytes FROM parts WHERE name = ?", {name}, unpack);
  if (!allowed) return fail(allowed.error());
  if (!read) return blame(label, read.error());
  if (!bytes) return damage(label, "it is missing");
  return std::move(*bytes);
}

Result<> ArchiveReader::spend(std::uint64_t bytes) {
  return within_limit(bytes).map([&] { spent_ += bytes; });
}

Result<> ArchiveReader::within_limit(std::uint64_t bytes) const {
  if (bytes <= memory_limit_ - spent_) return {};
  return fail(Error{
      fmt::format("would unpack to more than the memory limit of {} MB", memory_limit_ / 1'000'000),
      Error::Kind::over_memory_limit});
}

Result<> ArchiveReader::check_seal() const {
  if (contents_.seal() == stored_seal_) return {};
  return damage("its list of contents", "a part was lost or added, or a count has changed");
}

bool ArchiveReader::is_sound() {
  const auto judge = [](const Row& row) -> Result<> {
    if (row.bytes(0) == "ok") return {};
    return fail("{}", row.bytes(0));
  };
  return database_.run("PRAGMA integrity_check(1)", {}, judge).has_value();
}

tl::unexpected<Error> ArchiveReader::blame(std::string_view label, const Error& cause) const {
  if (database_.system_failed()) return fail("cannot be read: {}", cause.message);
  return damage(label, cause.message);
}

void ArchiveWriter::Free::operator()(ZSTD_CCtx* context) const {
  ZSTD_freeCCtx(context);
}

ArchiveWriter::ArchiveWriter(Database database)
    : database_(std::move(database)), zstd_(or_throw(ZSTD_createCCtx())) {}

Result<ArchiveWriter> ArchiveWriter::create(const fs::path& path, const SaveOptions& options) {
  static const std::string set_id = fmt::format("PRAGMA application_id = {}", application_id);
  static const std::string set_format = fmt::format("PRAGMA user_version = {}", save_format);
  return Database::open(path, options, true).map([](Database database) {
    ArchiveWriter writer(std::move(database));
    writer.run("PRAGMA journal_mode = MEMORY");
    writer.run("PRAGMA synchronous = FULL");
    writer.run("PRAGMA page_size = 4096");
    // The file then shrinks when the world does.
    writer.run("PRAGMA auto_vacuum = FULL");
    writer.run("BEGIN");
    writer.run(set_id);
    writer.run(set_format);
    for (const std::string_view table : tables) writer.run(table);
    return writer;
  });
}

Result<std::optional<ArchiveWriter>> ArchiveWriter::resume(const fs::path& path,
                                                           const SaveOptions& options,
                                                           const Contents* expected) {
  auto database = Database::open(path, options);
  if (!database) return fail(database.error());
  const std::uint64_t seal = expected != nullptr ? expected->seal() : 0;
  bool matches = false;
  const auto compare = [&](const Row& row) -> Result<> {
    if (std::exchange(matches, true) || expected == nullptr || row.number(2) != seal) {
      return fail("it has changed");
    }
    return {};
  };
  auto begun = check_tables(*database);
  if (begun) begun = database->run("PRAGMA synchronous = EXTRA");
  if (begun) begun = database->run("BEGIN IMMEDIATE");
  if (begun) begun = database->run(select_world, {}, compare);
  if (!begun && database->system_failed()) return fail(begun.error());
  if (!begun || !matches) return std::nullopt;
  ArchiveWriter writer(std::move(*database));
  writer.contents_ = *expected;
  writer.old_seal_ = seal;
  return writer;
}

bool ArchiveWriter::put(std::string_view name, std::string_view bytes) {
  const Contents::Part part{bytes.size(), checksum_of(bytes)};
  const auto [listed, is_new] = contents_.parts.emplace(name, part);
  if (!is_new && std::exchange(listed->second, part) == part) return false;
  if (!status_) return true;

  std::string packed(ZSTD_compressBound(bytes.size()), '\0');
  const std::size_t size = ZSTD_compressCCtx(zstd_.get(), packed.data(), packed.size(),
                                             bytes.data(), bytes.size(), compression_level);
  if (ZSTD_isError(size) != 0) status_ = fail("{}", ZSTD_getErrorName(size));
  run("INSERT INTO parts VALUES(?1, ?2) ON CONFLICT(name) DO UPDATE SET bytes = ?2",
      {name, Database::Blob{std::string_view(packed).substr(0, size)}});
  run("REPLACE INTO contents VALUES(?, ?, ?)", {name, part.size, part.checksum});
  return true;
}

void ArchiveWriter::remove(const std::string& name) {
  if (contents_.parts.erase(name) == 0) return;
  run("DELETE FROM parts WHERE name = ?", {std::string_view(name)});
  run("DELETE FROM contents WHERE name = ?", {std::string_view(name)});
}

Result<> ArchiveWriter::commit(std::uint64_t revision, std::uint64_t edit_count) {
  contents_.revision = revision;
  contents_.edit_count = edit_count;
  if (const std::uint64_t seal = contents_.seal(); seal != old_seal_) {
    run("DELETE FROM world");
    run("INSERT INTO world VALUES(?, ?, ?)", {revision, edit_count, seal});
  }
  run("COMMIT");
  return status_;
}

void ArchiveWriter::run(std::string_view sql, std::initializer_list<Database::Argument> arguments) {
  if (status_) status_ = database_.run(sql, arguments);
}

}  // namespace tilescape::saves

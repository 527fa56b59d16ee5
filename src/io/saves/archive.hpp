#pragma once

#include <optional>

#include "database.hpp"

struct ZSTD_CCtx_s;
struct ZSTD_DCtx_s;

/// The file as a set of named parts, each compressed and checksummed. Errors leave out its name.
namespace tilescape::saves {

/// All that a file holds, but for the bytes.
struct Contents {
  struct Part {
    /// Both of the bytes before compression.
    std::uint64_t size = 0;
    std::uint64_t checksum = 0;

    bool operator==(const Part&) const = default;
  };

  std::map<std::string, Part, std::less<>> parts;
  std::uint64_t revision = 0;
  std::uint64_t edit_count = 0;

  /// A checksum of all this.
  [[nodiscard]] std::uint64_t seal() const;
};

enum class Existing : std::uint8_t { nothing, world, read_only_world };

/// Fails, without touching it, for a file that is not a world or is of a newer format.
[[nodiscard]] Result<Existing> identify(const std::filesystem::path& path,
                                        const SaveOptions& options);

/// Sees one whole save for as long as it lives.
class ArchiveReader {
 public:
  [[nodiscard]] static Result<ArchiveReader> open(const std::filesystem::path& path,
                                                  const SaveOptions& options);

  /// Not to be relied on until `check_seal`.
  [[nodiscard]] const Contents& contents() const { return contents_; }

  /// A part's bytes, checked. `label` names it in messages.
  [[nodiscard]] Result<std::string> get(std::string_view name, std::string_view label);

  /// Counts memory that the world will keep against the limit.
  [[nodiscard]] Result<> spend(std::uint64_t bytes);

  /// Call this last, since `get` can name what is damaged and this cannot.
  [[nodiscard]] Result<> check_seal() const;

  /// Whether SQLite's own structures are fit to be written to.
  [[nodiscard]] bool is_sound();

 private:
  struct Free {
    void operator()(ZSTD_DCtx_s* context) const;
  };

  ArchiveReader(Database database, std::uint64_t memory_limit);
  [[nodiscard]] Result<> read_contents();
  [[nodiscard]] Result<> within_limit(std::uint64_t bytes) const;
  [[nodiscard]] tl::unexpected<Error> blame(std::string_view label, const Error& cause) const;

  Database database_;
  std::unique_ptr<ZSTD_DCtx_s, Free> zstd_;
  Contents contents_;
  std::uint64_t stored_seal_ = 0;
  std::uint64_t memory_limit_;
  std::uint64_t spent_ = 0;
};

/// One transaction, which is undone unless it is committed. `commit` reports the first failure.
class ArchiveWriter {
 public:
  /// Starts a file that nothing else reads until it is whole.
  [[nodiscard]] static Result<ArchiveWriter> create(const std::filesystem::path& path,
                                                    const SaveOptions& options);

  /// Gives nothing unless the file holds `expected`, which may be null. Either way, it first rolls
  /// back a save that was cut off.
  [[nodiscard]] static Result<std::optional<ArchiveWriter>> resume(
      const std::filesystem::path& path, const SaveOptions& options, const Contents* expected);

  [[nodiscard]] const Contents& contents() const { return contents_; }

  /// Writes nothing if the part is as it was, and then returns false.
  bool put(std::string_view name, std::string_view bytes);
  void remove(const std::string& name);

  /// `contents()` is then what the file holds, or would have held.
  [[nodiscard]] Result<> commit(std::uint64_t revision, std::uint64_t edit_count);

 private:
  struct Free {
    void operator()(ZSTD_CCtx_s* context) const;
  };

  explicit ArchiveWriter(Database database);
  void run(std::string_view sql, std::initializer_list<Database::Argument> arguments = {});

  Database database_;
  std::unique_ptr<ZSTD_CCtx_s, Free> zstd_;
  Contents contents_;
  std::optional<std::uint64_t> old_seal_;
  Result<> status_;
};

/// The error for a file whose content is wrong.
[[nodiscard]] tl::unexpected<Error> damage(std::string_view label, std::string_view cause);

}  // namespace tilescape::saves

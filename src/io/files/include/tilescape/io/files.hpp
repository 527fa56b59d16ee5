#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <span>
#include <string>
#include <string_view>

#include "tilescape/core/error.hpp"

namespace tilescape {

/// A path as UTF-8, for messages and for libraries, on every platform.
[[nodiscard]] std::string to_utf8(const std::filesystem::path& path);
[[nodiscard]] std::filesystem::path from_utf8(std::string_view text);

/// In lower case, with its dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& path);

/// The size in bytes of a file that can be read, or the reason why it cannot.
[[nodiscard]] Result<std::uint64_t> readable_size(const std::filesystem::path& path);

/// The whole file. One of more than `max_bytes` is refused unread.
[[nodiscard]] Result<std::string> read_file(const std::filesystem::path& path,
                                            std::uint64_t max_bytes);

/// A file that appears whole or not at all. Bytes go to a temporary file beside it, which `commit`
/// renames; until then an older file stays as it was.
class OutputFile {
 public:
  /// Makes missing folders. Fails at once if the file could not be written.
  [[nodiscard]] static Result<OutputFile> create(const std::filesystem::path& path);

  OutputFile(OutputFile&& other) noexcept;
  OutputFile& operator=(OutputFile&&) = delete;
  /// Removes the temporary file unless it was committed.
  ~OutputFile();

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }

  [[nodiscard]] Result<> write(std::span<const std::byte> bytes);
  [[nodiscard]] Result<> write(std::string_view text);

  /// Makes the next write start at `offset`, as for a header that is known last.
  void seek(std::uint64_t offset);

  /// Reads back bytes that were written. The next write needs a `seek` first.
  [[nodiscard]] Result<> read(std::uint64_t offset, std::span<std::byte> bytes);

  [[nodiscard]] Result<> commit();

 private:
  explicit OutputFile(std::filesystem::path path);

  [[nodiscard]] Result<> status() const;

  std::filesystem::path path_;
  std::filesystem::path temporary_;
  std::fstream stream_;
};

/// Writes a whole file through an `OutputFile`.
[[nodiscard]] Result<> write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace tilescape

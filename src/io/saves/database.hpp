#pragma once

#include <sqlite3.h>

#include <cstdint>
#include <filesystem>
#include <functional>
#include <initializer_list>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <variant>

#include "tilescape/io/save_file.hpp"

namespace tilescape::saves {

/// One row of an answer. Views last until the next row.
class Row {
 public:
  explicit Row(sqlite3_stmt* statement) : statement_(statement) {}

  [[nodiscard]] std::uint64_t number(int column) const;
  [[nodiscard]] std::string_view bytes(int column) const;

 private:
  sqlite3_stmt* statement_;
};

/// A SQLite connection that is fit for a file from a stranger. Errors give the cause alone.
class Database {
 public:
  struct Blob {
    std::string_view bytes;
  };
  using Argument = std::variant<std::uint64_t, std::string_view, Blob>;
  using RowVisitor = std::function<Result<>(const Row& row)>;

  /// Takes no lock and changes nothing. A file that cannot be written is opened for reading.
  [[nodiscard]] static Result<Database> open(const std::filesystem::path& path,
                                             const SaveOptions& options, bool create = false);

  /// One statement. `sql` must outlive the connection.
  [[nodiscard]] Result<> run(std::string_view sql, std::initializer_list<Argument> arguments = {},
                             const RowVisitor& visit = {});

  /// Makes a statement fail after about this many of SQLite's steps; 0 is no limit.
  void limit_steps(int steps);

  /// Whether the last failure came from the system, such as a full disk or a lock, and so says
  /// nothing of the file's content.
  [[nodiscard]] bool system_failed() const { return system_failed_; }

  [[nodiscard]] bool is_read_only() const;

  /// The first bytes as they are on disk, padded with zeros. Closing a handle of our own on the
  /// file would drop the locks that this process holds on it, so this goes through SQLite's.
  [[nodiscard]] Result<std::string> header();

  /// Holds the file against all other callers of this until it is closed. False if one holds it.
  [[nodiscard]] Result<bool> claim();

 private:
  struct Close {
    void operator()(sqlite3* connection) const;
    void operator()(sqlite3_stmt* statement) const;
  };

  Database() = default;
  [[nodiscard]] sqlite3_file* file() const;
  [[nodiscard]] tl::unexpected<Error> failure(int code);

  std::unique_ptr<sqlite3, Close> connection_;
  std::map<std::string_view, std::unique_ptr<sqlite3_stmt, Close>> statements_;
  bool system_failed_ = false;
};

/// Asks the system to put the folder's names on the disk. `scratch` is an unused name in it.
void flush_folder(const std::filesystem::path& scratch, const SaveOptions& options);

/// `path` with `suffix` after its extension.
[[nodiscard]] std::filesystem::path beside(std::filesystem::path path, std::string_view suffix);

}  // namespace tilescape::saves

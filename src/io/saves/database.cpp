#include "database.hpp"

#include <algorithm>
#include <array>
#include <system_error>

#include "tilescape/io/files.hpp"

namespace tilescape::saves {
namespace {

constexpr std::array system_codes{SQLITE_BUSY,  SQLITE_CANTOPEN, SQLITE_FULL,
                                  SQLITE_IOERR, SQLITE_LOCKED,   SQLITE_NOMEM,
                                  SQLITE_PERM,  SQLITE_PROTOCOL, SQLITE_READONLY};

const char* vfs_of(const SaveOptions& options) {
  return options.vfs.empty() ? nullptr : options.vfs.c_str();
}

int bind_argument(sqlite3_stmt* statement, int place, const Database::Argument& argument) {
  if (const auto* number = std::get_if<std::uint64_t>(&argument)) {
    return sqlite3_bind_int64(statement, place, static_cast<sqlite3_int64>(*number));
  }
  if (const auto* text = std::get_if<std::string_view>(&argument)) {
    return sqlite3_bind_text64(statement, place, text->data(), text->size(), nullptr, SQLITE_UTF8);
  }
  const std::string_view bytes = std::get<Database::Blob>(argument).bytes;
  return sqlite3_bind_blob64(statement, place, bytes.data(), bytes.size(), nullptr);
}

}  // namespace

std::uint64_t Row::number(int column) const {
  return static_cast<std::uint64_t>(sqlite3_column_int64(statement_, column));
}

std::string_view Row::bytes(int column) const {
  const auto* data = static_cast<const char*>(sqlite3_column_blob(statement_, column));
  if (data == nullptr) return {};
  return {data, static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

void Database::Close::operator()(sqlite3* connection) const {
  sqlite3_close_v2(connection);
}

void Database::Close::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

Result<Database> Database::open(const std::filesystem::path& path, const SaveOptions& options,
                                bool create) {
  // Even a reader asks to write, since it may have to roll back a save that was killed.
  const int flags = SQLITE_OPEN_READWRITE | (create ? SQLITE_OPEN_CREATE : 0);
  sqlite3* connection = nullptr;
  const int code = sqlite3_open_v2(to_utf8(path).c_str(), &connection, flags, vfs_of(options));
  Database database;
  database.connection_.reset(connection);
  if (code != SQLITE_OK) return database.failure(code);
  sqlite3_busy_timeout(connection, options.wait_milliseconds);
  sqlite3_db_config(connection, SQLITE_DBCONFIG_DEFENSIVE, 1, nullptr);
  for (const int feature : {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_TRIGGER,
                            SQLITE_DBCONFIG_ENABLE_VIEW}) {
    sqlite3_db_config(connection, feature, 0, nullptr);
  }
  sqlite3_limit(connection, SQLITE_LIMIT_SQL_LENGTH, 1000);
  return database.run("PRAGMA cell_size_check = ON").map([&] { return std::move(database); });
}

Result<> Database::run(std::string_view sql, std::initializer_list<Argument> arguments,
                       const RowVisitor& visit) {
  system_failed_ = false;
  auto& kept = statements_[sql];
  if (!kept) {
    sqlite3_stmt* made = nullptr;
    const int code = sqlite3_prepare_v2(connection_.get(), sql.data(), static_cast<int>(sql.size()),
                                        &made, nullptr);
    kept.reset(made);
    if (code != SQLITE_OK) return failure(code);
  }
  sqlite3_stmt* const statement = kept.get();
  int place = 0;
  for (const Argument& argument : arguments) {
    const int code = bind_argument(statement, ++place, argument);
    if (code != SQLITE_OK) return failure(code);
  }
  Result<> result;
  for (int code = 0; result && (code = sqlite3_step(statement)) != SQLITE_DONE;) {
    if (code != SQLITE_ROW) {
      result = failure(code);
    } else if (visit) {
      result = visit(Row(statement));
    }
  }
  sqlite3_reset(statement);
  return result;
}

void Database::limit_steps(int steps) {
  sqlite3_progress_handler(connection_.get(), steps, [](void* /*context*/) { return 1; }, nullptr);
}

bool Database::is_read_only() const {
  return sqlite3_db_readonly(connection_.get(), "main") != 0;
}

Result<std::string> Database::header() {
  std::string bytes(100, '\0');
  const int code = file()->pMethods->xRead(file(), bytes.data(), static_cast<int>(bytes.size()), 0);
  if (code != SQLITE_OK && code != SQLITE_IOERR_SHORT_READ) return failure(code);
  return bytes;
}

Result<bool> Database::claim() {
  // A writer that is leaving removes the file, so a lock on one that has gone means nothing.
  int moved = 0;
  int code = file()->pMethods->xLock(file(), SQLITE_LOCK_SHARED);
  if (code == SQLITE_OK) code = file()->pMethods->xLock(file(), SQLITE_LOCK_RESERVED);
  if (code != SQLITE_OK && code != SQLITE_BUSY) return failure(code);
  file()->pMethods->xFileControl(file(), SQLITE_FCNTL_HAS_MOVED, &moved);
  return code == SQLITE_OK && moved == 0;
}

sqlite3_file* Database::file() const {
  sqlite3_file* file = nullptr;
  sqlite3_file_control(connection_.get(), "main", SQLITE_FCNTL_FILE_POINTER,
                       static_cast<void*>(&file));
  return file;
}

tl::unexpected<Error> Database::failure(int code) {
  const int kind = code & 0xFF;
  system_failed_ = std::ranges::count(system_codes, kind) > 0;
  if (kind == SQLITE_BUSY) return fail("another program is using it; try again when that has done");
  if (kind == SQLITE_FULL) return fail("the disk is full");
  if (kind == SQLITE_TOOBIG) return fail("one part of it is over the limit of 1 GB");
  if (sqlite3_extended_errcode(connection_.get()) == SQLITE_READONLY_ROLLBACK) {
    return fail("a save was cut off; open it once where it can be written, with its -journal file");
  }
  const int cause = sqlite3_system_errno(connection_.get());
  if (cause == 0 || (kind != SQLITE_IOERR && kind != SQLITE_CANTOPEN)) {
    return fail("{}", sqlite3_errstr(code));
  }
  return fail("{} ({})", sqlite3_errstr(code), std::system_category().message(cause));
}

void flush_folder(const std::filesystem::path& scratch, const SaveOptions& options) {
  // Standard C++ cannot do this, and SQLite does it only as part of removing a file.
  std::ofstream(scratch).close();
  sqlite3_vfs* const vfs = sqlite3_vfs_find(vfs_of(options));
  vfs->xDelete(vfs, to_utf8(scratch).c_str(), 1);
}

std::filesystem::path beside(std::filesystem::path path, std::string_view suffix) {
  return path += suffix;
}

}  // namespace tilescape::saves

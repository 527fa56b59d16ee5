#pragma once

#include <sqlite3.h>

#include <cstddef>
#include <functional>
#include <new>

#include "tilescape/io/save_file.hpp"

namespace tilescape::test {

/// A SQLite VFS over the system's own, which can fail any change to a file. It skips the waits for
/// the real disk.
class FaultyDisk {
 public:
  struct Change {
    /// From 0, over all files.
    int number = 0;
    /// The bytes by which it would lengthen its file.
    sqlite3_int64 growth = 0;
  };

  /// Gives SQLite's code for a write, a flush, a truncation or a removal. When it is asked about a
  /// write that overwrites, half of that has already landed.
  std::function<int(const Change& change)> fault;
  bool read_only_files = false;
  bool read_only_folders = false;
  int changes = 0;
  sqlite3_int64 bytes_written = 0;

  FaultyDisk() {
    vfs_.base.szOsFile = static_cast<int>(hooks_offset() + sizeof(Hooks));
    vfs_.base.zName = "faulty";
    vfs_.base.xOpen = open;
    vfs_.base.xDelete = remove;
    sqlite3_vfs_register(&vfs_.base, 0);
  }
  FaultyDisk(const FaultyDisk&) = delete;
  FaultyDisk& operator=(const FaultyDisk&) = delete;
  ~FaultyDisk() { sqlite3_vfs_unregister(&vfs_.base); }

  SaveOptions options() const { return {.vfs = vfs_.base.zName}; }

 private:
  struct Vfs {
    sqlite3_vfs base;
    FaultyDisk* disk;
  };

  /// Lies after the system's own part of a file, whose methods then point here.
  struct Hooks {
    sqlite3_io_methods methods;
    const sqlite3_io_methods* real;
    FaultyDisk* disk;
  };

  static sqlite3_vfs* system() { return sqlite3_vfs_find(nullptr); }
  static std::size_t hooks_offset() { return (system()->szOsFile + 15) / 16 * 16; }
  static const Hooks& hooks_of(sqlite3_file* file) {
    return *reinterpret_cast<const Hooks*>(file->pMethods);
  }

  int ask(sqlite3_int64 growth = 0) {
    const Change change{changes++, growth};
    return fault ? fault(change) : SQLITE_OK;
  }

  static int open(sqlite3_vfs* vfs, const char* name, sqlite3_file* file, int flags, int* got) {
    FaultyDisk* disk = reinterpret_cast<Vfs*>(vfs)->disk;
    if ((flags & SQLITE_OPEN_CREATE) != 0 ? disk->read_only_folders : disk->read_only_files) {
      flags = (flags & ~(SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE)) | SQLITE_OPEN_READONLY;
    }
    const int code = system()->xOpen(system(), name, file, flags, got);
    if (code != SQLITE_OK) return code;
    auto* hooks = new (reinterpret_cast<std::byte*>(file) + hooks_offset())
        Hooks{*file->pMethods, file->pMethods, disk};
    hooks->methods.xWrite = write;
    hooks->methods.xSync = [](sqlite3_file* synced, int) { return hooks_of(synced).disk->ask(); };
    hooks->methods.xTruncate = [](sqlite3_file* cut, sqlite3_int64 size) {
      const int refusal = hooks_of(cut).disk->ask();
      return refusal != SQLITE_OK ? refusal : hooks_of(cut).real->xTruncate(cut, size);
    };
    file->pMethods = &hooks->methods;
    return SQLITE_OK;
  }

  static int write(sqlite3_file* file, const void* bytes, int count, sqlite3_int64 offset) {
    const Hooks& hooks = hooks_of(file);
    sqlite3_int64 size = 0;
    hooks.real->xFileSize(file, &size);
    const sqlite3_int64 growth = std::max<sqlite3_int64>(offset + count - size, 0);
    if (growth == 0 && count > 1) hooks.real->xWrite(file, bytes, count / 2, offset);
    if (const int refusal = hooks.disk->ask(growth); refusal != SQLITE_OK) return refusal;
    hooks.disk->bytes_written += count;
    return hooks.real->xWrite(file, bytes, count, offset);
  }

  static int remove(sqlite3_vfs* vfs, const char* name, int flush) {
    FaultyDisk* disk = reinterpret_cast<Vfs*>(vfs)->disk;
    // A removal of nothing but scratch is not asked about: only a journal's decides a save.
    if (!std::string_view(name).ends_with("-journal")) return system()->xDelete(system(), name, 0);
    int code = disk->ask();
    if (code == SQLITE_OK) code = system()->xDelete(system(), name, 0);
    return code == SQLITE_OK && flush != 0 ? disk->ask() : code;
  }

  Vfs vfs_{*system(), this};
};

}  // namespace tilescape::test

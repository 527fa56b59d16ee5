#pragma once

#include <optional>

#include "database.hpp"

namespace tilescape::saves {

/// The right to write one world: the system's lock on an empty file beside it, so that it ends with
/// the process, however that ends. A lock on the world itself would not do: it lapses at each
/// commit, and on POSIX whenever any part of the game closes the file, as after copying it.
class WriterLock {
 public:
  /// Null if another writer has it. Fails if the folder cannot be written.
  [[nodiscard]] static Result<std::unique_ptr<WriterLock>> take(const std::filesystem::path& world,
                                                                const SaveOptions& options);

  WriterLock(std::filesystem::path path, Database held);
  WriterLock(const WriterLock&) = delete;
  WriterLock& operator=(const WriterLock&) = delete;
  ~WriterLock();

 private:
  std::filesystem::path path_;
  std::optional<Database> held_;
};

}  // namespace tilescape::saves

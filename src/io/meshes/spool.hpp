#pragma once

#include "tilescape/io/files.hpp"

namespace tilescape::meshes {

/// Keeps bytes on the disk, beside an output, until what must precede them there is known.
class Spool {
 public:
  explicit Spool(const std::filesystem::path& output);
  Spool(const Spool&) = delete;
  Spool& operator=(const Spool&) = delete;
  ~Spool();

  [[nodiscard]] Result<> write(std::span<const std::byte> bytes);

  /// Appends all that was written to `file`.
  [[nodiscard]] Result<> pour_into(OutputFile& file);

 private:
  [[nodiscard]] Result<> status() const;

  std::filesystem::path output_;
  std::filesystem::path path_;
  std::fstream stream_;
  std::uint64_t size_ = 0;
};

}  // namespace tilescape::meshes

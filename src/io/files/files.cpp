#include "tilescape/io/files.hpp"

#include <cerrno>
#include <random>
#include <system_error>
#include <utility>

#include "tilescape/core/lower_case.hpp"

namespace tilescape {
namespace {

namespace fs = std::filesystem;

std::string last_system_error() {
  return std::generic_category().message(errno);
}

}  // namespace

std::string to_utf8(const fs::path& path) {
  const std::u8string text = path.u8string();
  return {text.begin(), text.end()};
}

fs::path from_utf8(std::string_view text) {
  return std::u8string(text.begin(), text.end());
}

std::string extension_of(const fs::path& path) {
  return lower_case(to_utf8(path.extension()));
}

Result<std::uint64_t> readable_size(const fs::path& path) {
  std::error_code error;
  const std::uint64_t size = fs::file_size(path, error);
  if (error) return fail("{}: cannot be read: {}", to_utf8(path), error.message());
  if (!std::ifstream(path)) {
    return fail("{}: cannot be read: {}", to_utf8(path), last_system_error());
  }
  return size;
}

Result<std::string> read_file(const fs::path& path, std::uint64_t max_bytes) {
  const auto size = readable_size(path);
  if (!size) return fail(size.error());
  if (*size > max_bytes) {
    return fail("{}: has {} bytes, and the limit for this kind of file is {}", to_utf8(path), *size,
                max_bytes);
  }
  std::string bytes(*size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    return fail("{}: cannot be read: {}", to_utf8(path), last_system_error());
  }
  return bytes;
}

OutputFile::OutputFile(fs::path path)
    : path_(std::move(path)),
      temporary_(path_.parent_path() / fmt::format(".tilescape-{:08x}", std::random_device{}())),
      stream_(temporary_, std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc) {}

OutputFile::OutputFile(OutputFile&& other) noexcept
    : path_(std::move(other.path_)),
      temporary_(std::exchange(other.temporary_, {})),
      stream_(std::move(other.stream_)) {}

OutputFile::~OutputFile() {
  stream_.close();
  std::error_code ignored;
  if (!temporary_.empty()) fs::remove(temporary_, ignored);
}

Result<OutputFile> OutputFile::create(const fs::path& path) {
  std::error_code error;
  // Renaming over a folder, a device or a pipe would fail late, or destroy it.
  if (fs::exists(path, error) && !fs::is_regular_file(path, error)) {
    return fail("{}: cannot be written: it exists and is not an ordinary file", to_utf8(path));
  }
  if (path.has_parent_path()) fs::create_directories(path.parent_path(), error);
  if (error) return fail("{}: cannot be written: {}", to_utf8(path), error.message());
  OutputFile file(path);
  if (const auto opened = file.status(); !opened) return fail(opened.error());
  return file;
}

Result<> OutputFile::status() const {
  if (stream_) return {};
  return fail("{}: cannot be written: {}", to_utf8(path_), last_system_error());
}

Result<> OutputFile::write(std::span<const std::byte> bytes) {
  stream_.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  return status();
}

Result<> OutputFile::write(std::string_view text) {
  return write(std::as_bytes(std::span(text)));
}

void OutputFile::seek(std::uint64_t offset) {
  stream_.seekp(static_cast<std::streamoff>(offset));
}

Result<> OutputFile::read(std::uint64_t offset, std::span<std::byte> bytes) {
  stream_.seekg(static_cast<std::streamoff>(offset));
  stream_.read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes));
  return status();
}

Result<> OutputFile::commit() {
  stream_.close();
  if (auto closed = status(); !closed) return closed;
  std::error_code error;
  fs::rename(temporary_, path_, error);
  if (error) return fail("{}: cannot be written: {}", to_utf8(path_), error.message());
  temporary_.clear();
  return {};
}

Result<> write_file(const fs::path& path, std::string_view bytes) {
  return OutputFile::create(path).and_then([bytes](OutputFile file) {
    return file.write(bytes).and_then([&file] { return file.commit(); });
  });
}

}  // namespace tilescape

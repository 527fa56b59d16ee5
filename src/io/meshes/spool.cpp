#include "spool.hpp"

#include <algorithm>
#include <cerrno>
#include <random>
#include <vector>

namespace tilescape::meshes {

Spool::Spool(const std::filesystem::path& output)
    : output_(output),
      path_(output.parent_path() / fmt::format(".tilescape-{:08x}.bin", std::random_device{}())),
      stream_(path_, std::ios::binary | std::ios::in | std::ios::out | std::ios::trunc) {}

Spool::~Spool() {
  stream_.close();
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
}

Result<> Spool::status() const {
  if (stream_) return {};
  return fail("{}: cannot be written: {}", to_utf8(output_),
              std::generic_category().message(errno));
}

Result<> Spool::write(std::span<const std::byte> bytes) {
  stream_.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
  size_ += bytes.size();
  return status();
}

Result<> Spool::pour_into(OutputFile& file) {
  std::vector<char> block(std::size_t{1} << 18);
  stream_.seekg(0);
  Result<> result = status();
  for (std::uint64_t left = size_; result && left > 0; left -= block.size()) {
    block.resize(static_cast<std::size_t>(std::min<std::uint64_t>(left, block.size())));
    stream_.read(block.data(), std::ssize(block));
    result = status().and_then([&] { return file.write(std::as_bytes(std::span(block))); });
  }
  return result;
}

}  // namespace tilescape::meshes

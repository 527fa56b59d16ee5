#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <memory>
#include <string>
#include <string_view>

#include "tilescape/world/recipe_description.hpp"
#include "tilescape/world/world_store.hpp"

/// Worlds in `.tscape` files. docs/saves.md has the guarantees and the format.
namespace tilescape {

/// The format that this release writes. It reads all earlier ones.
inline constexpr int save_format = 1;

struct SaveOptions {
  /// The game's own fields and meshers, which a save holds by name.
  HostParts host;
  /// A world that would unpack to more bytes than this is refused.
  std::uint64_t memory_limit = std::uint64_t{8} << 30;
  /// How long a read waits for a save to end, and a save for a read.
  int wait_milliseconds = 10'000;
  /// A registered SQLite VFS to go through, in place of the system's own.
  std::string vfs;
};

/// Bytes that are saved with a world, by name.
using Attachments = std::map<std::string, std::string, std::less<>>;

/// One world in one SQLite file. Use it from one thread at a time.
class SaveFile final : public WorldStore {
 public:
  /// Becomes the only writer of `path`, which need not exist yet, until it is destroyed. Fails if
  /// there is a writer already, or a file that is not a world or is of a newer format. Where the
  /// file or its folder is read-only, it opens for reading.
  [[nodiscard]] static Result<SaveFile> open(const std::filesystem::path& path,
                                             SaveOptions options = {});

  /// Works beside a writer, and sees whole saves only.
  [[nodiscard]] static Result<SaveFile> open_to_read(const std::filesystem::path& path,
                                                     SaveOptions options = {});

  SaveFile(SaveFile&& other) noexcept;
  SaveFile& operator=(SaveFile&& other) noexcept;
  ~SaveFile() override;

  /// Checks every part, and names the first that is damaged. It replaces the attachments too.
  [[nodiscard]] Result<Snapshot> read() override;

  /// Writes what differs from the last world that it read or wrote. If there was none, or the file
  /// has changed since, it writes a whole new file.
  [[nodiscard]] Result<> write(const Snapshot& world) override;

  /// Fails, with the reason, if it is open only for reading.
  [[nodiscard]] Result<> writable() const;

  [[nodiscard]] const Attachments& attachments() const;

  /// Takes effect with the next `write`. No bytes remove the attachment.
  void attach(std::string_view name, std::string bytes);

 private:
  struct State;
  explicit SaveFile(std::unique_ptr<State> state);

  std::unique_ptr<State> state_;
};

}  // namespace tilescape

#include "writer_lock.hpp"

#include <system_error>
#include <utility>

namespace tilescape::saves {

Result<std::unique_ptr<WriterLock>> WriterLock::take(const std::filesystem::path& world,
                                                     const SaveOptions& options) {
  std::error_code error;
  std::filesystem::create_directories(world.parent_path(), error);
  if (error) return fail("{}", error.message());
  std::filesystem::path path = beside(world, "-lock");
  auto database = Database::open(path, options, true);
  if (!database || database->is_read_only()) {
    return fail("no file can be made in its folder; save it in another");
  }
  return database->claim().map([&](bool claimed) {
    return claimed ? std::make_unique<WriterLock>(std::move(path), std::move(*database)) : nullptr;
  });
}

WriterLock::WriterLock(std::filesystem::path path, Database held)
    : path_(std::move(path)), held_(std::move(held)) {}

WriterLock::~WriterLock() {
  // Where an open file can be removed, that must come first, or it might be the next writer's.
  std::error_code still_open;
  std::filesystem::remove(path_, still_open);
  held_.reset();
  if (still_open) std::filesystem::remove(path_, still_open);
}

}  // namespace tilescape::saves

#include "destination.hpp"

#include <algorithm>
#include <utility>

#include "tilescape/io/files.hpp"

namespace tilescape::cli {

namespace fs = std::filesystem;

namespace {

/// A world's hash counts a texture by its name alone.
bool have_same_art(const Recipe& a, const Recipe& b) {
  const auto first = tilescape::describe(a);
  const auto second = tilescape::describe(b);
  const auto digest = [](const auto& entry) { return entry.first; };
  return first && second && std::ranges::equal(first->samples, second->samples, {}, digest, digest);
}

}  // namespace

Destination::Destination(const Arguments& arguments)
    : name_(arguments.output.empty() ? arguments.input : arguments.output),
      force_(arguments.force) {}

Result<Input> Destination::load(const Arguments& arguments, Console& console) {
  if (!is_world_path(name_)) {
    if (!arguments.output.empty()) return fail("{}: a world's name must end in .tscape", name_);
    return fail("{}: is not a saved world, so say where to save it, as with -o world.tscape",
                name_);
  }
  std::error_code absent;
  if (!fs::equivalent(from_utf8(arguments.input), from_utf8(name_), absent)) {
    return load_input(arguments, console);
  }
  return claim().and_then([&] { return load_input(arguments, console, &*file_); });
}

Result<> Destination::save(const Snapshot& world, const Attachments& attachments,
                           Console& console) {
  console.show("Saving");
  auto allowed = InterruptGuard::check();
  if (allowed && !file_) allowed = claim().and_then([&] { return refuse_to_lose_work(world); });
  if (!allowed) return allowed;
  for (const auto& [name, bytes] : Attachments(file_->attachments())) file_->attach(name, {});
  for (const auto& [name, bytes] : attachments) file_->attach(name, bytes);
  return file_->write(world);
}

Result<> Destination::claim() {
  return SaveFile::open(from_utf8(name_), save_options()).and_then([this](SaveFile file) {
    return file_.emplace(std::move(file)).writable();
  });
}

Result<> Destination::refuse_to_lose_work(const Snapshot& world) {
  std::error_code absent;
  if (force_ || fs::file_size(from_utf8(name_), absent) == 0 || absent) return {};
  if (const auto old = file_->read();
      old && hash(*old) == hash(world) && have_same_art(*old->recipe, *world.recipe))
    return {};
  return fail(
      "{0}: already holds another world; add --force to replace it, or give {0} as the input to "
      "change it",
      name_);
}

}  // namespace tilescape::cli

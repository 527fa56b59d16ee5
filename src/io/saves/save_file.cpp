#include "tilescape/io/save_file.hpp"

#include <system_error>
#include <utility>

#include "tilescape/io/files.hpp"
#include "world_parts.hpp"
#include "writer_lock.hpp"

namespace tilescape {

namespace fs = std::filesystem;
using saves::ArchiveReader;
using saves::ArchiveWriter;
using saves::Existing;

namespace {

/// The name under which a whole file is made. It is free when this starts, and when it ends.
class ScratchFile {
 public:
  explicit ScratchFile(const fs::path& world) : path_(saves::beside(world, "-new")) { remove(); }
  ScratchFile(const ScratchFile&) = delete;
  ScratchFile& operator=(const ScratchFile&) = delete;
  ~ScratchFile() { remove(); }

  [[nodiscard]] const fs::path& path() const { return path_; }

 private:
  void remove() const {
    std::error_code absent;
    fs::remove(path_, absent);
  }

  fs::path path_;
};

}  // namespace

/// No connection stays open between calls, so the file can be copied or replaced meanwhile.
struct SaveFile::State {
  /// What the file held after the last read or write.
  struct Baseline {
    Snapshot world;
    saves::Contents contents;
  };

  /// As the caller gave it, for messages.
  std::string name;
  /// With links followed, so that all its names share one lock.
  fs::path path;
  SaveOptions options;
  /// Or why it cannot be written.
  Result<std::unique_ptr<saves::WriterLock>> lock = fail("it was opened for reading");
  std::optional<Baseline> baseline;
  Attachments attachments;
  bool attachments_changed = false;

  static Result<std::unique_ptr<State>> at(const fs::path& path, SaveOptions options) {
    std::error_code error;
    fs::path full = fs::absolute(path, error);
    if (!error) full = fs::weakly_canonical(full, error);
    if (error) return fail("{}: cannot be opened: {}", to_utf8(path), error.message());
    return std::make_unique<State>(State{to_utf8(path), std::move(full), std::move(options)});
  }

  [[nodiscard]] tl::unexpected<Error> named(const Error& error) const {
    return fail(Error{fmt::format("{}: {}", name, error.message), error.kind});
  }

  [[nodiscard]] tl::unexpected<Error> unsaved(const Error& cause) const {
    return fail("{}: cannot be saved: {}", name, cause.message);
  }

  [[nodiscard]] Result<> require_world() const {
    const auto existing = saves::identify(path, options);
    if (!existing) return named(existing.error());
    if (*existing != Existing::nothing) return {};
    std::error_code absent;
    return fail("{}: {}", name, fs::exists(path, absent) ? "is empty" : "does not exist");
  }

  Result<saves::Contents> update(std::optional<ArchiveWriter>& archive,
                                 const Snapshot& world) const {
    auto written = saves::write_world(*archive, world, &baseline->world, options.host);
    if (!written) return fail(written.error());
    if (attachments_changed) saves::write_attachments(*archive, attachments);
    written = archive->commit(world.revision, world.edit_count);
    saves::Contents contents = archive->contents();
    archive.reset();
    if (written) return contents;
    // Opening it again finishes the rollback, and shows whether the failure came after the commit.
    const auto again = ArchiveWriter::resume(path, options, &contents);
    if (again && *again) return contents;
    return fail(written.error());
  }

  [[nodiscard]] Result<saves::Contents> replace(const Snapshot& world) const {
    const ScratchFile fresh(path);
    auto contents =
        ArchiveWriter::create(fresh.path(), options).and_then([&](ArchiveWriter archive) {
          return saves::write_world(archive, world, nullptr, options.host)
              .map([&] { saves::write_attachments(archive, attachments); })
              .and_then([&] { return archive.commit(world.revision, world.edit_count); })
              .map([&] { return archive.contents(); });
        });
    if (!contents) return contents;

    std::error_code error;
    if (const fs::file_status old = fs::status(path, error); !error) {
      fs::permissions(fresh.path(), old.permissions(), error);
    }
    // A journal that outlived its file would be played into this one.
    fs::remove(saves::beside(path, "-journal"), error);
    if (!error) fs::rename(fresh.path(), path, error);
    if (error) return fail("{}", error.message());
    saves::flush_folder(fresh.path(), options);
    return contents;
  }
};

SaveFile::SaveFile(std::unique_ptr<State> state) : state_(std::move(state)) {}
SaveFile::SaveFile(SaveFile&& other) noexcept = default;
SaveFile& SaveFile::operator=(SaveFile&& other) noexcept = default;
SaveFile::~SaveFile() = default;

Result<SaveFile> SaveFile::open(const fs::path& path, SaveOptions options) {
  auto made = State::at(path, std::move(options));
  if (!made) return fail(made.error());
  State& state = **made;
  const auto existing = saves::identify(state.path, state.options);
  if (!existing) return state.named(existing.error());
  if (*existing == Existing::read_only_world) {
    state.lock = fail("it is read-only; save it under another name");
  } else {
    state.lock = saves::WriterLock::take(state.path, state.options);
  }
  if (!state.lock && *existing == Existing::nothing) return state.unsaved(state.lock.error());
  if (state.lock && !*state.lock) {
    return fail("{}: is open in another writer; close that, or save under another name",
                state.name);
  }
  if (state.lock) {
    const ScratchFile left_by_a_kill(state.path);
  }
  return SaveFile(std::move(*made));
}

Result<SaveFile> SaveFile::open_to_read(const fs::path& path, SaveOptions options) {
  return State::at(path, std::move(options)).and_then([](std::unique_ptr<State> state) {
    return state->require_world().map([&state] { return SaveFile(std::move(state)); });
  });
}

Result<Snapshot> SaveFile::read() {
  State& state = *state_;
  state.baseline.reset();
  if (const auto found = state.require_world(); !found) return fail(found.error());
  auto archive = ArchiveReader::open(state.path, state.options);
  if (!archive) return state.named(archive.error());
  auto saved = saves::read_parts(*archive, state.options.host);
  if (!saved) return state.named(saved.error());
  // The world can be whole in a file that is not fit to write to. The next save then replaces it.
  if (state.lock && archive->is_sound()) state.baseline = {saved->world, archive->contents()};
  state.attachments = std::move(saved->attachments);
  state.attachments_changed = false;
  return std::move(saved->world);
}

Result<> SaveFile::write(const Snapshot& world) {
  State& state = *state_;
  if (auto allowed = writable(); !allowed) return allowed;
  const auto existing = saves::identify(state.path, state.options);
  if (!existing) return state.named(existing.error());
  const saves::Contents* expected = state.baseline ? &state.baseline->contents : nullptr;
  auto archive = *existing == Existing::nothing
                     ? std::nullopt
                     : ArchiveWriter::resume(state.path, state.options, expected);
  if (!archive) return state.unsaved(archive.error());
  auto contents = *archive ? state.update(*archive, world) : state.replace(world);
  if (!contents) return state.unsaved(contents.error());
  state.baseline = {world, std::move(*contents)};
  state.attachments_changed = false;
  return {};
}

Result<> SaveFile::writable() const {
  if (state_->lock) return {};
  return state_->unsaved(state_->lock.error());
}

const Attachments& SaveFile::attachments() const {
  return state_->attachments;
}

void SaveFile::attach(std::string_view name, std::string bytes) {
  if (bytes.empty()) {
    state_->attachments.erase(std::string(name));
  } else {
    state_->attachments.insert_or_assign(std::string(name), std::move(bytes));
  }
  state_->attachments_changed = true;
}

}  // namespace tilescape

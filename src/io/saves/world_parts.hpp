#pragma once

#include "archive.hpp"

/// A world to and from the parts of an archive.
namespace tilescape::saves {

struct SavedWorld {
  Snapshot world;
  Attachments attachments;
};

[[nodiscard]] Result<SavedWorld> read_parts(ArchiveReader& archive, const HostParts& host);

/// `before` is the world that the archive holds, or null if it is empty.
[[nodiscard]] Result<> write_world(ArchiveWriter& archive, const Snapshot& world,
                                   const Snapshot* before, const HostParts& host);

void write_attachments(ArchiveWriter& archive, const Attachments& attachments);

}  // namespace tilescape::saves

#pragma once

#include <string>
#include <variant>

#include "commands.hpp"
#include "tilescape/io/save_file.hpp"

namespace tilescape::cli {

struct RecipeFacts {
  std::int64_t seed = 0;
};

struct HeightmapFacts {
  std::string format;
  ivec2 size{0};
  /// In the file's own units.
  Interval range;
  /// In metres.
  Interval heights;
  std::uint64_t voids = 0;
  dvec2 spacing{1.0};
};

struct VolumeFacts {
  ivec3 size{0};
  Interval range;
};

struct WorldFacts {
  /// Before any overrides.
  Snapshot saved;
};

/// Any kind of INPUT, read and with the command line's overrides applied.
struct Input {
  Snapshot world;
  PictureOptions picture;
  std::variant<RecipeFacts, HeightmapFacts, VolumeFacts, WorldFacts> facts;
  /// What a save of it should carry.
  Attachments attachments;
};

/// The attachment that holds the text of a world's recipe.
inline constexpr std::string_view recipe_text = "recipe.toml";

[[nodiscard]] bool is_world_path(std::string_view path);

/// Within this machine's memory.
[[nodiscard]] SaveOptions save_options();

/// Also fails if `arguments.output` is one of the files that it reads, unless `opened` is given:
/// the input, as a world that is open to be saved in place.
[[nodiscard]] Result<Input> load_input(const Arguments& arguments, Console& console,
                                       SaveFile* opened = nullptr);

}  // namespace tilescape::cli

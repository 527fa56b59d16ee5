#pragma once

#include <string>
#include <variant>

#include "commands.hpp"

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

/// Any kind of INPUT, read and with the command line's overrides applied.
struct Input {
  Recipe recipe;
  PictureOptions picture;
  std::variant<RecipeFacts, HeightmapFacts, VolumeFacts> facts;
};

/// Also fails if `arguments.output` is one of the files that it reads.
[[nodiscard]] Result<Input> load_input(const Arguments& arguments, Console& console);

}  // namespace tilescape::cli

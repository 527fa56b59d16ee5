#pragma once

#include "commands.hpp"

namespace tilescape::cli {

struct Invocation {
  /// Null if the line asked only for help or the version, which is then in `reply`.
  Command* command = nullptr;
  Arguments arguments;
  std::string reply;
};

[[nodiscard]] Result<Invocation> parse_command_line(int argc, const char* const* argv);

}  // namespace tilescape::cli

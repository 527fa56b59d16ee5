#include "commands.hpp"
#include "interrupt.hpp"
#include "tilescape/io/files.hpp"

namespace tilescape::cli {

Result<Status> run_new(const Arguments& arguments, Console& console) {
  const auto text = built_in_recipe(arguments.input);
  if (!text) return fail(text.error());
  if (arguments.output.empty()) {
    console.print(*text);
    return Status::success;
  }

  const std::filesystem::path path = from_utf8(arguments.output);
  if (extension_of(path) != ".toml") {
    return fail("{}: a recipe's name must end in .toml", arguments.output);
  }
  if (std::error_code absent; !arguments.force && std::filesystem::exists(path, absent)) {
    return fail("{}: already exists; add --force to replace it", arguments.output);
  }
  const InterruptGuard guard;
  if (const auto written = write_file(path, *text); !written) return fail(written.error());
  console.print(fmt::format("Wrote {0}. To see it: tilescape render {0} -o {1}.png\n",
                            arguments.output, arguments.input));
  return Status::success;
}

}  // namespace tilescape::cli

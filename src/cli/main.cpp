#include <cstdio>
#include <exception>
#include <new>

#include "command_line.hpp"

namespace tilescape::cli {
namespace {

Result<Status> run(const Invocation& invocation, Console& console) {
  if (invocation.command == nullptr) {
    console.print(invocation.reply);
    return Status::success;
  }
  const std::string& input = invocation.arguments.input;
  try {
    return invocation.command(invocation.arguments, console);
  } catch (const std::bad_alloc&) {
    return fail("{}: there is not enough memory; use a smaller --region or a larger --voxel",
                input);
  } catch (const std::exception& error) {
    return fail("{}: {}", input, error.what());
  }
}

}  // namespace
}  // namespace tilescape::cli

int main(int argc, char** argv) {
  using namespace tilescape;
  using namespace tilescape::cli;
  Console console;
  auto status = parse_command_line(argc, argv).and_then([&console](const Invocation& invocation) {
    return run(invocation, console);
  });
  if (status && std::ferror(stdout) != 0) status = fail("standard output cannot be written");
  if (!status) console.error(status.error().message);
  return static_cast<int>(status.value_or(Status::unusable));
}

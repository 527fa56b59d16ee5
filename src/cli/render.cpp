#include "input.hpp"
#include "interrupt.hpp"
#include "json.hpp"
#include "meshing.hpp"
#include "tilescape/io/files.hpp"
#include "tilescape/render/picture.hpp"
#include "tilescape/world/thread_pool.hpp"

namespace tilescape::cli {

Result<Status> run_render(const Arguments& arguments, Console& console) {
  const std::filesystem::path path = from_utf8(arguments.output);
  if (extension_of(path) != ".png") {
    return fail("{}: a picture's name must end in .png", arguments.output);
  }
  const auto input = load_input(arguments, console);
  if (!input) return fail(input.error());
  if (const auto valid = validate(input->picture); !valid) return fail(valid.error());
  // A trial only: a file held open while drawing would be left behind by Ctrl-C.
  if (const auto trial = OutputFile::create(path); !trial) return fail(trial.error());

  const Recipe& recipe = *input->world.recipe;
  const auto surfaces =
      collect_surfaces(input->world, *make_thread_pool(arguments.threads), arguments, console);
  if (!surfaces) return fail(surfaces.error());
  console.show("Drawing");
  const auto image = [&] {
    const DriverGuard guard;
    return render(*surfaces, recipe.grid, recipe.look, input->picture);
  }();
  if (!image) return fail("{}: {}", arguments.input, image.error().message);

  const auto written = encode_png(*image).and_then([&path](const std::string& png) {
    const InterruptGuard guard;
    return write_file(path, png);
  });
  if (!written) return fail(written.error());
  const Json report{
      {"output", arguments.output}, {"width", image->width}, {"height", image->height}};
  console.print(arguments.json ? json_line(report)
                               : fmt::format("Wrote {}: {} x {} pixels\n", arguments.output,
                                             image->width, image->height));
  return Status::success;
}

}  // namespace tilescape::cli

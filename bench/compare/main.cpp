#include <cstdio>

#include "compare.hpp"
#include "tilescape/io/files.hpp"
#include "tilescape/world/thread_pool.hpp"

namespace tilescape::compare {
namespace {

Result<> rewrite_tables(const std::filesystem::path& path, Executor& executor) {
  constexpr std::string_view opening = "<!-- compare -->";
  constexpr std::string_view closing = "<!-- /compare -->";
  const auto meshers = mesher_table(executor);
  if (!meshers) return fail(meshers.error());
  const auto fits = fit_table(executor);
  if (!fits) return fail(fits.error());
  const std::string tables = fmt::format("{}\n\n{}\n{}\n", opening, *meshers, *fits);
  if (!std::filesystem::exists(path)) {
    fmt::print("{}{}\n", tables, closing);
    return {};
  }

  auto page = read_file(path, std::uint64_t{1} << 20);
  if (!page) return fail(page.error());
  const std::size_t start = page->find(opening);
  const std::size_t end = page->find(closing, start);
  if (end == std::string::npos) {
    return fail("{}: the tables have no place; add the lines {} and {}", to_utf8(path), opening,
                closing);
  }
  return write_file(path, page->replace(start, end - start, tables));
}

}  // namespace

std::vector<Entrant> entrants() {
  std::vector<Entrant> all;
  for (const std::string_view name : mesher_names()) {
    all.push_back({std::string(name), make_mesher(name).value()});
    if (name == "columns") all.push_back({"columns, step 1", columns_mesher({.step = 1.0})});
  }
  return all;
}

}  // namespace tilescape::compare

int main(int argc, char** argv) {
  using namespace tilescape;
  if (argc != 3) {
    std::fputs("usage: tilescape_compare PAGE.md PANEL_FOLDER\n", stderr);
    return 2;
  }
  const auto pool = make_thread_pool();
  Result<> done = compare::rewrite_tables(from_utf8(argv[1]), *pool);
  if (done) done = compare::draw_panels(from_utf8(argv[2]), *pool);
  if (!done) fmt::print(stderr, "{}\n", done.error().message);
  return done ? 0 : 1;
}

#pragma once

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <nlohmann/json.hpp>
#include <set>

#include "support/files.hpp"
#include "support/says.hpp"

#ifndef _WIN32
#include <sys/wait.h>
#endif

namespace tilescape::test {

struct Outcome {
  int status = 0;
  std::string out;
  std::string err;
};

/// Runs the real program in a folder of its own, which starts with `small.toml` and `map.csv`.
class Program : public testing::Test {
 protected:
  Program() {
    folder.write("small.toml", R"(region = { from = [0, -16, 0], to = [40, 16, 40] }
      terrain.height = { type = "perlin", wavelength = 24, amplitude = 8 })");
    folder.write("map.csv", "1.5,2,3\n4,5,6.5\n");
  }

  /// `before` is shell text that comes before the program's name.
  Outcome run(std::string_view arguments, std::string_view before = "") const {
#ifdef _WIN32
    const std::string_view enter = "cd /d";
#else
    const std::string_view enter = "cd";
#endif
    const std::string line = fmt::format(
        R"({} "{}" && ({} "{}" {}) >"{}" 2>"{}")", enter, folder.path().string(), before,
        TILESCAPE_PROGRAM, arguments, (streams_ / "out").string(), (streams_ / "err").string());
    int status = std::system(line.c_str());
#ifndef _WIN32
    status = WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
#endif
    return {status, contents(streams_ / "out"), contents(streams_ / "err")};
  }

  /// Throws unless standard output is one JSON value and nothing else.
  nlohmann::json json(const std::string& arguments, int status = 0) const {
    const Outcome outcome = run(arguments + " --json");
    EXPECT_EQ(outcome.status, status) << arguments << '\n' << outcome.err;
    return nlohmann::json::parse(outcome.out);
  }

  /// A failure shows what the program said.
  testing::AssertionResult succeeds(std::string_view arguments) const {
    const Outcome outcome = run(arguments);
    if (outcome.status == 0) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "status " << outcome.status << ": " << outcome.err;
  }

  /// The program gives status 2 and `words`, and adds nothing to standard output or the folder.
  void expect_refusal(std::string_view arguments, std::string_view words,
                      std::string_view before = "") const {
    SCOPED_TRACE(arguments);
    const auto names = files();
    const Outcome outcome = run(arguments, before);
    EXPECT_EQ(outcome.status, 2);
    EXPECT_EQ(outcome.out, "");
    EXPECT_TRUE(says(outcome.err, words));
    EXPECT_EQ(files(), names);
  }

  std::set<std::filesystem::path> files() const {
    return {std::filesystem::directory_iterator(folder.path()), {}};
  }

  TempFolder folder;

 private:
  TempFolder streams_;
};

}  // namespace tilescape::test

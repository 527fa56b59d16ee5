#pragma once

#include <condition_variable>
#include <cstdint>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <thread>

namespace tilescape::cli {

/// The program's output. On a terminal, once a second has passed, it also shows what is being done.
class Console {
 public:
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  /// Writes the command's result to standard output, and ends the progress line.
  void print(std::string_view text);
  /// Writes a line to standard error.
  void note(std::string_view message);
  void error(std::string_view message);

  /// Sets the progress line. An empty `activity` removes it.
  void show(std::string_view activity, std::optional<double> fraction = std::nullopt);

 private:
  void tell(std::string_view kind, std::string_view message);
  void keep_drawing();
  /// The mutex must be held.
  void draw(std::string_view line);

  std::mutex mutex_;
  std::condition_variable ending_;
  bool ended_ = false;
  std::string progress_;
  std::string drawn_;
  std::thread painter_;
};

/// As 1,234,567, in any locale.
[[nodiscard]] std::string with_commas(std::uint64_t count);

}  // namespace tilescape::cli

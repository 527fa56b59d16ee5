#include "console.hpp"

#include <fmt/format.h>

#include <chrono>
#include <cstdio>

#include "platform.hpp"

namespace tilescape::cli {
namespace {

/// A failure shows in `std::ferror`.
void write(std::FILE* stream, std::string_view text) {
  std::fwrite(text.data(), 1, text.size(), stream);
  std::fflush(stream);
}

}  // namespace

Console::Console() {
  if (errors_go_to_a_terminal()) painter_ = std::thread([this] { keep_drawing(); });
}

Console::~Console() {
  {
    const std::scoped_lock lock(mutex_);
    ended_ = true;
    draw({});
  }
  ending_.notify_one();
  if (painter_.joinable()) painter_.join();
}

void Console::print(std::string_view text) {
  show({});
  write(stdout, text);
}

void Console::note(std::string_view message) {
  tell("note", message);
}

void Console::error(std::string_view message) {
  show({});
  tell("error", message);
}

void Console::show(std::string_view activity, std::optional<double> fraction) {
  const std::scoped_lock lock(mutex_);
  progress_ = fraction ? fmt::format("{} {:.0f}%", activity, *fraction * 100.0) : activity;
  if (progress_.empty()) draw({});
}

void Console::tell(std::string_view kind, std::string_view message) {
  const std::scoped_lock lock(mutex_);
  draw({});
  write(stderr, fmt::format("{}: {}\n", kind, message));
}

void Console::keep_drawing() {
  using namespace std::chrono_literals;
  const auto start = std::chrono::steady_clock::now();
  std::unique_lock lock(mutex_);
  for (auto wait = 1000ms; !ending_.wait_for(lock, wait, [this] { return ended_; }); wait = 100ms) {
    const auto seconds = (std::chrono::steady_clock::now() - start) / 1s;
    if (!progress_.empty()) draw(fmt::format("{} ({} s)", progress_, seconds));
  }
}

void Console::draw(std::string_view line) {
  if (line == drawn_) return;
  write(stderr, fmt::format("\r{:{}}\r", line, drawn_.size()));
  drawn_ = line;
}

std::string with_commas(std::uint64_t count) {
  return fmt::format("{}", fmt::group_digits(count));
}

}  // namespace tilescape::cli

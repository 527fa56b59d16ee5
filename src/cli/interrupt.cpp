#include "interrupt.hpp"

#include <atomic>
#include <csignal>
#include <cstdio>
#include <cstdlib>

#include "commands.hpp"
#include "platform.hpp"

namespace tilescape::cli {
namespace {

constexpr int stop_signals[] = {
    SIGINT,
    SIGTERM,
#ifdef SIGHUP
    SIGHUP,
#endif
};

/// A handler can reach nothing but a global.
std::atomic<int> held_signal = 0;

extern "C" void hold_signal(int signal) {
  held_signal = signal;
}

extern "C" void give_up(int /*signal*/) {
  // Standard error has no buffer, so this allocates nothing.
  std::fputs(
      "error: the graphics driver stopped, most likely because there is not enough memory; "
      "allow more, or use a smaller picture or --region\n",
      stderr);
  std::_Exit(static_cast<int>(Status::unusable));
}

}  // namespace

DriverGuard::DriverGuard() {
  if (!address_space_is_limited()) return;
  for (const int signal : {SIGABRT, SIGSEGV}) {
    replaced_.emplace_back(signal, std::signal(signal, give_up));
  }
}

DriverGuard::~DriverGuard() {
  for (const auto& [signal, handler] : replaced_) std::signal(signal, handler);
}

InterruptGuard::InterruptGuard() {
  for (const int signal : stop_signals) {
    const auto previous = std::signal(signal, hold_signal);
    if (previous == SIG_IGN) std::signal(signal, SIG_IGN);
    replaced_.emplace_back(signal, previous);
  }
#ifdef SIGXFSZ
  // A limit on file size then fails the write, as a full disk does.
  replaced_.emplace_back(SIGXFSZ, std::signal(SIGXFSZ, SIG_IGN));
#endif
}

InterruptGuard::~InterruptGuard() {
  for (const auto& [signal, handler] : replaced_) std::signal(signal, handler);
  if (held_signal != 0) std::raise(held_signal);
}

Result<> InterruptGuard::check() {
  if (held_signal != 0) return fail("interrupted");
  return {};
}

}  // namespace tilescape::cli

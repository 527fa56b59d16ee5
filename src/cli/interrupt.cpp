#include "interrupt.hpp"

#include <atomic>
#include <csignal>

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

}  // namespace

InterruptGuard::InterruptGuard() {
  for (const int signal : stop_signals) {
    const Handler previous = std::signal(signal, hold_signal);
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

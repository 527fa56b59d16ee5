#pragma once

#include <utility>
#include <vector>

#include "tilescape/core/error.hpp"

namespace tilescape::cli {

using SignalHandlers = std::vector<std::pair<int, void (*)(int)>>;

/// Holds back Ctrl-C and its kin while a file is being written. Declare it before the file: its
/// destructor then ends the program by the signal, after the temporary file has gone.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  /// Fails once a signal is being held back.
  [[nodiscard]] static Result<> check();

 private:
  SignalHandlers replaced_;
};

/// A graphics driver may crash when it meets a limit on address space. While this lives, a crash
/// under such a limit ends the program with a message and `Status::unusable`. No file may be open
/// for writing meanwhile.
class DriverGuard {
 public:
  DriverGuard();
  DriverGuard(const DriverGuard&) = delete;
  DriverGuard& operator=(const DriverGuard&) = delete;
  ~DriverGuard();

 private:
  SignalHandlers replaced_;
};

}  // namespace tilescape::cli

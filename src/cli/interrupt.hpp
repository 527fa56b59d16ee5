#pragma once

#include <utility>
#include <vector>

#include "tilescape/core/error.hpp"

namespace tilescape::cli {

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
  using Handler = void (*)(int);

  std::vector<std::pair<int, Handler>> replaced_;
};

}  // namespace tilescape::cli

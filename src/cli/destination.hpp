#pragma once

#include <optional>

#include "input.hpp"
#include "interrupt.hpp"

namespace tilescape::cli {

/// Where a command saves its world: at `-o`, or else over its input. It holds back Ctrl-C for as
/// long as it lives, so that none of its files is left behind.
class Destination {
 public:
  explicit Destination(const Arguments& arguments);

  /// As `load_input`. A world that is saved in place is claimed before it is read.
  [[nodiscard]] Result<Input> load(const Arguments& arguments, Console& console);

  /// Replaces no other world but one of the same content, unless there is `--force`.
  [[nodiscard]] Result<> save(const Snapshot& world, const Attachments& attachments,
                              Console& console);

  [[nodiscard]] const std::string& name() const { return name_; }

 private:
  [[nodiscard]] Result<> claim();
  [[nodiscard]] Result<> refuse_to_lose_work(const Snapshot& world);

  std::string name_;
  bool force_;
  InterruptGuard guard_;
  std::optional<SaveFile> file_;
};

}  // namespace tilescape::cli

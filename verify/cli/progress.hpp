#pragma once

#include <cstddef>
#include <string_view>

namespace lemmata::cli {

/// A progress bar on standard error, drawn only if that is a terminal, and erased at the end of
/// the scope.
class Progress {
 public:
  Progress();
  ~Progress();
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;

  void show(std::size_t done, std::size_t total, std::string_view label) const;
  void erase() const;

 private:
  bool to_terminal_;
};

}  // namespace lemmata::cli

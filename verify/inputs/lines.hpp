#pragma once

#include <cstdint>
#include <filesystem>
#include <fstream>
#include <optional>
#include <string>
#include <string_view>

namespace lemmata {

/// The lines of a text file of any size, ended by LF, CRLF or CR. A UTF-8 byte-order mark is passed
/// over. The path "-" is standard input, once. Throws BadInput for a file that is not text.
class Lines {
 public:
  explicit Lines(const std::filesystem::path& path);

  /// The next line without its end. The view lasts until the next call.
  std::optional<std::string_view> next();

  /// Of the line last returned, from 1.
  [[nodiscard]] std::int64_t number() const { return number_; }

 private:
  bool refill();

  std::string name_;
  std::ifstream file_;  ///< Not open for standard input.
  std::string buffer_;
  std::size_t start_ = 0;
  bool after_return_ = false;
  std::int64_t number_ = 0;
};

}  // namespace lemmata

#include "lemmata/inputs/lines.hpp"

#include <algorithm>
#include <atomic>
#include <iostream>

#include <fmt/format.h>

#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/inputs/file.hpp"

namespace lemmata {
namespace {

constexpr std::size_t kBlock = 1 << 18;
constexpr std::size_t kMostLineMebibytes = 4;

}  // namespace

Lines::Lines(const std::filesystem::path& path) : name_(input_name(path)) {
  static std::atomic_flag standard_input_is_taken;
  if (!is_standard_input(path)) {
    file_ = open_file(path);
  } else if (standard_input_is_taken.test_and_set()) {
    throw BadInput("'-' is given twice, but standard input can be read only once.");
  }
  refill();
  if (buffer_.starts_with("\xEF\xBB\xBF")) start_ = 3;
}

bool Lines::refill() {
  buffer_.erase(0, start_);
  start_ = 0;
  const std::size_t kept = buffer_.size();
  if (kept > kMostLineMebibytes << 20) {
    throw BadInput(fmt::format("{}:{}: the line is over the limit of {} MiB.", name_, number_ + 1,
                               kMostLineMebibytes));
  }
  buffer_.resize(kept + kBlock);
  std::istream& stream = file_.is_open() ? file_ : std::cin;
  buffer_.resize(kept + stream.read(&buffer_[kept], kBlock).gcount());
  if (stream.bad() || (!file_.is_open() && std::ferror(stdin) != 0))
    throw BadInput(fmt::format("cannot read '{}' to its end.", name_));
  if (buffer_.starts_with("\x93NUMPY")) {
    throw BadInput(
        fmt::format("{}: a NumPy array is read only from a file whose name ends in .npy.", name_));
  }
  if (buffer_.find('\0', kept) != std::string::npos) {
    throw BadInput(fmt::format(
        "{}: this is not UTF-8 text: it has a zero byte. Save it as CSV in UTF-8.", name_));
  }
  // From here on every line ends in LF alone.
  if (after_return_ || buffer_.find('\r', kept) != std::string::npos) {
    const bool read_some = buffer_.size() > kept;
    std::size_t end = kept;
    for (const char c : std::string_view(buffer_).substr(kept)) {
      if (c != '\n' || !after_return_) buffer_[end++] = c == '\r' ? '\n' : c;
      after_return_ = c == '\r';
    }
    buffer_.resize(end);
    return read_some;
  }
  return buffer_.size() > kept;
}

std::optional<std::string_view> Lines::next() {
  std::size_t end = buffer_.find('\n', start_);
  while (end == std::string::npos) {
    if (!refill()) {
      if (buffer_.empty()) return std::nullopt;
      buffer_ += '\n';
    }
    end = buffer_.find('\n');
  }
  const std::string_view line(&buffer_[start_], end - start_);
  start_ = end + 1;
  ++number_;
  return line;
}

}  // namespace lemmata

#include "lemmata/inputs/npy.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstring>

#include <fmt/format.h>

#include "lemmata/certify/rational.hpp"
#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/inputs/cells.hpp"
#include "lemmata/inputs/file.hpp"

namespace lemmata {
namespace {

constexpr std::string_view kMagic = "\x93NUMPY";
constexpr int kLatestVersion = 3;
constexpr std::size_t kMostHeaderBytes = 1 << 16;
constexpr std::size_t kMostColumns = 1 << 20;

/// What stands between `open` and `close` after the key, in the header's Python dictionary.
std::string_view entry(std::string_view header, std::string_view key, char open, char close) {
  const std::size_t colon = header.find(':', header.find(key));
  const std::size_t start = header.find(open, colon);
  if (start == std::string_view::npos) return {};
  return header.substr(start + 1, header.find(close, start + 1) - start - 1);
}

/// Calls `use` with a value of the C++ type that NumPy calls `type`; false if there is none.
template <class Use>
bool with_type(std::string_view type, const Use& use) {
  const auto is = [&](std::string_view name, auto value) {
    if (type == name) use(value);
    return type == name;
  };
  return is("f8", double{}) || is("f4", float{}) || is("i8", std::int64_t{}) ||
         is("i4", std::int32_t{}) || is("i2", std::int16_t{}) || is("i1", std::int8_t{}) ||
         is("u8", std::uint64_t{}) || is("u4", std::uint32_t{}) || is("u2", std::uint16_t{}) ||
         is("u1", std::uint8_t{}) || is("b1", std::uint8_t{});
}

}  // namespace

bool NpyFile::is_npy(const std::filesystem::path& path) {
  return folded(path.extension().string()) == ".npy";
}

NpyFile::NpyFile(const std::filesystem::path& path) : name_(path.string()), file_(open_file(path)) {
  read_header();
  const std::size_t stored = std::filesystem::file_size(path) - data_start_;
  if (rows_ == 0 || cols_ == 0) throw BadInput(fmt::format("{}: the array is empty.", name_));
  if (stored / item_size_ / cols_ != rows_ || stored % (item_size_ * cols_) != 0) {
    throw BadInput(
        fmt::format("{}: the header promises {} × {} numbers of {} bytes, but {} bytes follow it.",
                    name_, rows_, cols_, item_size_, stored));
  }
}

void NpyFile::read_header() {
  std::array<char, 8> start{};
  file_.read(start.data(), start.size());
  const int version = static_cast<unsigned char>(start[kMagic.size()]);
  std::size_t length = 0;
  for (int byte = 0; byte < (version == 1 ? 2 : 4); ++byte) {
    length |= static_cast<std::size_t>(file_.get() & 0xFF) << (8 * byte);
  }
  std::string header(std::min(length, kMostHeaderBytes), ' ');
  file_.read(header.data(), static_cast<std::streamsize>(header.size()));
  std::ranges::replace(header, '"', '\'');  // Python allows either quote.
  if (!file_ || length > kMostHeaderBytes ||
      std::string_view(start.data(), kMagic.size()) != kMagic || version < 1 ||
      version > kLatestVersion || entry(header, "'shape'", ':', ')').empty() ||
      header.find("'fortran_order'") == std::string::npos) {
    throw BadInput(fmt::format("{}: this is not a file that numpy.save wrote.", name_));
  }
  data_start_ = file_.tellg();

  const std::string_view type = entry(header, "'descr'", '\'', '\'');
  type_ = type.substr(type.empty() ? 0 : 1);
  if (header.find('[') != std::string::npos ||
      !with_type(type_, [this](auto value) { item_size_ = sizeof(value); })) {
    throw BadInput(fmt::format(
        "{}: the array is not of float32, float64 or integers. Convert it with astype(float).",
        name_));
  }
  swapped_ = type.front() == (std::endian::native == std::endian::little ? '>' : '<');
  by_columns_ = trimmed(entry(header, "'fortran_order'", ':', ',')).starts_with("True");

  Cells shape;
  split_cells(entry(header, "'shape'", '(', ')'), ',', shape);
  std::erase(shape, "");
  if (shape.size() > 2) {
    throw BadInput(fmt::format("{}: the array has {} dimensions. Reshape it to rows and columns.",
                               name_, shape.size()));
  }
  for (std::string_view& size : shape) {
    if (size.ends_with('L')) size.remove_suffix(1);  // Python 2's long integer.
  }
  if (!shape.empty()) rows_ = parse_unsigned(name_ + ": the rows", shape[0], 0, INT64_MAX);
  if (shape.size() == 2) cols_ = parse_unsigned(name_ + ": the columns", shape[1], 0, kMostColumns);
}

/// Leaves the next `count` rows in bytes_, in the file's layout.
void NpyFile::fetch(std::size_t count) {
  bytes_.resize(count * cols_ * item_size_);
  const std::size_t pieces = by_columns_ ? cols_ : 1;
  const std::size_t size = bytes_.size() / pieces;
  for (std::size_t piece = 0; piece < pieces; ++piece) {
    const std::size_t first = by_columns_ ? piece * rows_ + next_row_ : next_row_ * cols_;
    file_.seekg(static_cast<std::streamoff>(data_start_ + first * item_size_));
    file_.read(&bytes_[piece * size], static_cast<std::streamsize>(size));
  }
  if (!file_) throw BadInput(fmt::format("cannot read '{}' to its end.", name_));
  if (type_ == "b1") {
    for (char& byte : bytes_) byte = static_cast<char>(byte != 0);  // Any byte but 0 is true.
  }
  for (std::size_t at = 0; swapped_ && at < bytes_.size(); at += item_size_) {
    std::reverse(&bytes_[at], &bytes_[at] + item_size_);
  }
}

template <class Stored, class T>
void NpyFile::convert(std::size_t count, std::span<T> values) const {
  const std::size_t cols = cols_;
  const std::size_t row_step = sizeof(Stored) * (by_columns_ ? 1 : cols);
  const std::size_t col_step = sizeof(Stored) * (by_columns_ ? count : 1);
  const char* bytes = bytes_.data();
  for (std::size_t i = 0; i < count; ++i) {
    for (std::size_t j = 0; j < cols; ++j) {
      Stored value{};
      std::memcpy(&value, bytes + i * row_step + j * col_step, sizeof(Stored));
      if (!std::isfinite(value)) {
        throw BadInput(fmt::format("{}: row {}, column {} is {}, not a finite number.", name_,
                                   next_row_ + i + 1, j + 1, static_cast<double>(value)));
      }
      values[i * cols + j] = static_cast<T>(+value);
    }
  }
}

template <class T>
std::size_t NpyFile::read(std::span<T> values) {
  const std::size_t count = std::min(values.size() / cols_, rows_ - next_row_);
  if (count == 0) return 0;
  fetch(count);
  with_type(type_, [&](auto stored) { convert<decltype(stored)>(count, values); });
  next_row_ += count;
  return count;
}

template std::size_t NpyFile::read(std::span<double>);
template std::size_t NpyFile::read(std::span<Rational>);

}  // namespace lemmata

#include "lemmata/inputs/matrix_reader.hpp"

#include "lemmata/inputs/decimal.hpp"

namespace lemmata {
namespace {

Rational exact_number(const Table& table, std::size_t column) {
  if (std::optional<Rational> value = exact_decimal(table.plain_number(column)))
    return std::move(*value);
  throw table.bad_cell(column, "is not a finite number with an exponent of at most four digits.");
}

}  // namespace

MatrixReader::MatrixReader(const std::filesystem::path& path) {
  if (NpyFile::is_npy(path)) {
    array_.emplace(path);
    return;
  }
  const std::vector<std::string>& names = table_.emplace(path).names();
  while (first_column_ < names.size() && names[first_column_].empty()) ++first_column_;
}

std::size_t MatrixReader::cols() const {
  return array_ ? array_->cols() : table_->width() - first_column_;
}

template <class T>
std::size_t MatrixReader::read(std::span<T> values) {
  if (array_) return array_->read(values);
  const std::size_t width = cols();
  std::size_t count = 0;
  for (; count < values.size() / width && table_->next(); ++count) {
    for (std::size_t j = 0; j < width; ++j) {
      if constexpr (std::is_same_v<T, double>) {
        values[count * width + j] = table_->number(first_column_ + j);
      } else {
        values[count * width + j] = exact_number(*table_, first_column_ + j);
      }
    }
  }
  return count;
}

template std::size_t MatrixReader::read(std::span<double>);
template std::size_t MatrixReader::read(std::span<Rational>);

}  // namespace lemmata

#include "lemmata/inputs/matrix_reader.hpp"

#include <algorithm>
#include <charconv>

#include "lemmata/certify/rational.hpp"

namespace lemmata {
namespace {

Rational exact_number(const Table& table, std::size_t column) {
  using Integer = boost::multiprecision::mpz_int;
  constexpr int kMostExponent = 9999;
  const std::string text = table.plain_number(column);
  double nearest = 0;
  const char* const end = text.data() + text.size();
  const std::size_t exponent_at = std::min(text.find_first_of("eE"), text.size());
  std::string digits = text.substr(0, exponent_at);
  if (std::from_chars(text.data(), end, nearest).ptr != end ||
      digits.find_first_not_of("-.0123456789") != std::string::npos || digits.empty()) {
    throw table.bad_cell(column, "is not a finite number.");
  }
  long exponent = exponent_at < text.size() ? std::strtol(&text[exponent_at + 1], nullptr, 10) : 0;
  if (exponent > kMostExponent || exponent < -kMostExponent) {
    throw table.bad_cell(column, "has an exponent of more than four digits.");
  }
  if (const std::size_t point = digits.find('.'); point != std::string::npos) {
    digits.erase(point, 1);
    exponent -= static_cast<long>(digits.size() - point);
  }
  Integer mantissa;
  mpz_set_str(mantissa.backend().data(), digits.c_str(), 10);  // Boost reads 010 as octal.
  const Integer power = pow(Integer(10), static_cast<unsigned>(std::abs(exponent)));
  return exponent < 0 ? Rational(mantissa, power) : Rational(Integer(mantissa * power));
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

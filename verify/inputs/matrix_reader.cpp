#include "lemmata/inputs/matrix_reader.hpp"

#include <numeric>

#include "lemmata/inputs/column_order.hpp"
#include "lemmata/inputs/decimal.hpp"

namespace lemmata {
namespace {

Rational exact_number(const Table& table, std::size_t column) {
  if (std::optional<Rational> value = exact_decimal(table.plain_number(column)))
    return std::move(*value);
  throw table.bad_cell(column, "is not a finite number with an exponent of at most four digits.");
}

}  // namespace

MatrixReader::MatrixReader(const std::filesystem::path& path,
                           const std::vector<std::string>& order) {
  if (NpyFile::is_npy(path)) {
    array_.emplace(path);
    return;
  }
  table_.emplace(path);
  if (table_->index_columns() == 0) table_->refuse_gaps();
  columns_.resize(table_->width() - table_->index_columns());
  std::iota(columns_.begin(), columns_.end(), table_->index_columns());

  const std::vector<std::string> own = names();
  if (own.empty() || own.size() != order.size()) return;
  columns_ = column_order(table_->file(), own, order);
  for (std::size_t& column : columns_) column += table_->index_columns();
}

std::size_t MatrixReader::cols() const { return array_ ? array_->cols() : columns_.size(); }

std::vector<std::string> MatrixReader::names() const {
  std::vector<std::string> result;
  if (array_) return result;
  const Layout& layout = table_->layout();
  const std::vector<std::string>& all =
      layout.names.empty() ? layout.commented_names : layout.names;
  if (all.size() != layout.width) return result;
  for (const std::size_t column : columns_) result.push_back(folded(all[column]));
  return result;
}

bool MatrixReader::starts_with_row_numbers() const {
  return table_ && table_->layout().counting_columns > table_->index_columns();
}

template <class T>
std::size_t MatrixReader::read(std::span<T> values) {
  if (array_) return array_->read(values);
  const std::size_t width = cols();
  const std::size_t index = table_->index_columns();
  labels_.clear();
  std::size_t count = 0;
  for (; count < values.size() / width && table_->next(); ++count) {
    if (index > 0) labels_.emplace_back(table_->text(index - 1));
    for (std::size_t j = 0; j < width; ++j) {
      if constexpr (std::is_same_v<T, double>) {
        values[count * width + j] = table_->number(columns_[j]);
      } else {
        values[count * width + j] = exact_number(*table_, columns_[j]);
      }
    }
  }
  return count;
}

template std::size_t MatrixReader::read(std::span<double>);
template std::size_t MatrixReader::read(std::span<Rational>);

}  // namespace lemmata

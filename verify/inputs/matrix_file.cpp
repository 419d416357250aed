#include "lemmata/inputs/matrix_file.hpp"

#include <fmt/format.h>

#include "lemmata/inputs/matrix_reader.hpp"

namespace lemmata {

ExactMatrix load_matrix(const std::filesystem::path& path) {
  constexpr std::size_t kMostEntries = 1 << 22;
  constexpr std::size_t kEntriesAtATime = 1 << 12;
  const auto check_size = [&](std::size_t entries) {
    if (entries <= kMostEntries) return;
    throw BadInput(fmt::format("{}: the matrix is over the limit of {} entries.", path.string(),
                               kMostEntries));
  };
  MatrixReader reader(path);
  ExactMatrix matrix{.cols = reader.cols()};
  check_size(matrix.cols * (NpyFile::is_npy(path) ? NpyFile(path).rows() : 1));
  std::vector<Rational> block(std::max(kEntriesAtATime, matrix.cols));
  while (const std::size_t count = reader.read<Rational>(block)) {
    matrix.rows += count;
    check_size(matrix.rows * matrix.cols);
    std::copy_n(block.begin(), count * matrix.cols, std::back_inserter(matrix.entries));
  }
  if (matrix.rows == 0)
    throw BadInput(fmt::format("{}: there is no row of numbers.", path.string()));
  return matrix;
}

}  // namespace lemmata

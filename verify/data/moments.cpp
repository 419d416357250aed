#include "lemmata/data/moments.hpp"

#include <array>
#include <numeric>

#include <fmt/format.h>

#include "lemmata/certify/verified_spectra.hpp"
#include "lemmata/data/row_pairing.hpp"
#include "lemmata/inputs/file.hpp"
#include "lemmata/inputs/matrix_reader.hpp"
#include "lemmata/numeric/kernels/product.hpp"

namespace lemmata::data {
namespace {

constexpr Index kMostFeatures = 4096;
constexpr Index kBlockRows = 1024;
/// The product kernel sums this many terms before it rounds them into its output.
constexpr Index kKernelDepth = 256;
/// Sums are added in two levels, so that the rounding bound barely grows with the samples.
constexpr Index kBlocksInALevel = 16;
constexpr double kLargestSum = 1e290;

/// One of the two files, a block at a time.
struct Side {
  Side(const std::string& path, const std::vector<std::string>& order)
      : file(input_name(path)), reader(path, order) {
    if (!reader.starts_with_row_numbers()) return;
    throw BadInput(fmt::format(
        "{}: a leading column only counts the rows. Save the table without it if it is an index, "
        "or write its first cell as 0.0 or 1.0 if it is a feature.",
        file));
  }

  /// Leaves one sample a row in `samples`, and its transpose in `block`.
  void read_block() {
    const auto cols = static_cast<Index>(reader.cols());
    block.resize(cols, kBlockRows);
    count = static_cast<Index>(
        reader.read<double>({block.data(), static_cast<std::size_t>(block.size())}));
    rows += count;
    samples.resize(count, cols);
    constexpr Index kTile = 8;  // One cache line of each side at a time.
    for (Index i = 0; i < count; i += kTile) {
      const Index height = std::min(kTile, count - i);
      samples.middleRows(i, height) = block.middleCols(i, height).transpose();
    }
    for (Index i = 0; i < count; ++i) {
      const double squared = block.col(i).squaredNorm();
      squares += squared;
      longest_squared = max(longest_squared, squared);
    }
    if (!(squares < kLargestSum)) {
      throw BadInput(fmt::format(
          "{}: the squares of the values overflow by row {}. Scale them down.", file, rows));
    }
  }

  std::string file;
  MatrixReader reader;
  Matrix<double> block;
  Matrix<double> samples;
  Index count = 0;
  Index rows = 0;
  double squares = 0;
  double longest_squared = 0;
};

/// Σ φφ′ᵀ over the blocks. Of a symmetric sum, only the lower triangle.
class Sum {
 public:
  Sum(Index size, bool symmetric)
      : symmetric_(symmetric), recent_(Matrix<double>::Zero(size, size)), earlier_(recent_) {}

  void add(const Side& left, const Side& right) {
    constexpr Index kPanelRows = 48;
    const Index size = recent_.rows();
    const Index height = symmetric_ ? kPanelRows : size;
    for (Index top = 0; top < size; top += height) {
      const Index rows = std::min(height, size - top);
      kernels::add_product(kernels::block_of(recent_).part(top, 0, rows, top + rows), 1,
                           kernels::block_of(left.block).part(top, 0, rows, left.count),
                           kernels::block_of(right.samples).part(0, 0, left.count, top + rows));
    }
    if (++blocks_ % kBlocksInALevel != 0) return;
    earlier_ += recent_;
    recent_.setZero();
  }

  [[nodiscard]] Matrix<double> total() const { return earlier_ + recent_; }

 private:
  bool symmetric_;
  Matrix<double> recent_;
  Matrix<double> earlier_;
  Index blocks_ = 0;
};

/// The most roundings that one term of a Sum goes through: reading its two factors, their product,
/// the kernel's sum, and the two levels.
Index roundings_of_a_term(Index samples) {
  const Index level = kBlocksInALevel * kBlockRows;
  return 3 + std::min(samples, kKernelDepth) + (std::min(samples, level) / kKernelDepth + 1) +
         (samples / level + 1);
}

Index common_width(const Side& now, const Side& next) {
  const auto width = static_cast<Index>(now.reader.cols());
  if (now.reader.cols() != next.reader.cols()) {
    throw BadInput(fmt::format("the shapes differ: '{}' has {} columns, and '{}' has {}.", now.file,
                               width, next.file, next.reader.cols()));
  }
  if (width <= kMostFeatures) return width;
  throw BadInput(
      fmt::format("{}: {} features are over the limit of {}. Each row must be one sample.",
                  now.file, width, kMostFeatures));
}

void check_same_length(Side& now, Side& next) {
  if (now.count == next.count) return;
  for (Side* side : {&now, &next}) {
    while (side->count > 0) side->read_block();
  }
  throw BadInput(fmt::format("the shapes differ: '{}' has {} rows, and '{}' has {}.", now.file,
                             now.rows, next.file, next.rows));
}

void bound_errors(const Side& now, const Side& next, Moments& moments) {
  const Index width = moments.gram.rows();
  const Index roundings = roundings_of_a_term(moments.samples);
  const Interval underflow =
      Interval(0x1p-1000) * moments.samples * (1 + Interval(now.squares) + next.squares);
  const auto upper_squares = [&](const Side& side) {
    return side.squares / (1 - rounding_bound(moments.samples + width)) + underflow;
  };
  const Interval squares = upper_squares(now);
  moments.gram_error = rounding_bound(roundings) * squares + underflow;
  // Two roundings of γ, one of its product and one of the difference.
  moments.td_error =
      rounding_bound(roundings + 4) * (squares + sqrt(squares * upper_squares(next))) + underflow;
  moments.relative_error = rounding_bound(2 * roundings);
  moments.underflow_error = underflow;

  const double longest = max(now.longest_squared, next.longest_squared);
  const Interval slack = rounding_bound(2 * (width + 2)) * longest + 0x1p-1000;
  moments.longest_squared = max(hull(longest - slack, longest + slack), Interval(0));
}

}  // namespace

Moments sum_moments(const CriticOptions& options, const Context& context) {
  Side now(options.features, {});
  Side next(options.next, now.reader.names());
  const std::array sides{&now, &next};
  const Index width = common_width(now, next);
  std::array sums{Sum(width, true), Sum(width, false)};
  std::vector<Index> zero_features(width);
  std::iota(zero_features.begin(), zero_features.end(), 0);
  RowPairing pairing(now.file, next.file);
  do {
    context.throw_if_out_of_time();
    parallel_for(2, [&](std::size_t k) { sides[k]->read_block(); });
    check_same_length(now, next);
    pairing.check(now.reader.labels(), next.reader.labels());
    parallel_for(2, [&](std::size_t k) { sums[k].add(now, *sides[k]); });
    std::erase_if(zero_features, [&](Index j) { return (now.samples.col(j).array() != 0).any(); });
  } while (now.count == kBlockRows);
  if (now.rows == 0) throw BadInput(fmt::format("{}: there is no row of numbers.", now.file));

  Moments moments{.samples = now.rows};
  moments.gram = sums[0].total().selfadjointView<Eigen::Lower>();
  moments.td = moments.gram - to_double(Interval(*options.gamma)) * sums[1].total();
  if (!zero_features.empty()) moments.zero_feature = zero_features.front();
  bound_errors(now, next, moments);
  return moments;
}

}  // namespace lemmata::data

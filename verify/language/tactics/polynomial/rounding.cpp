#include "lemmata/language/tactics/polynomial/rounding.hpp"

#include "lemmata/language/core/terms/fold.hpp"
#include "lemmata/numeric/linear_algebra.hpp"

namespace lemmata::language {
namespace {

/// X ≈ LLᵀ + margin·I, with short entries in L. What the rounding leaves is then diagonally
/// dominant, and so a sum of squares of one or two members of the basis.
class RoundedGram {
 public:
  RoundedGram(const Matrix<double>& x, int extra_bits) : size_(static_cast<int>(x.rows())) {
    const int exponent = std::ilogb(lambda_min(x)) - 1;
    margin_ = Rational(std::ldexp(1.0, exponent));
    const Matrix<double> root =
        cholesky<double>(x - std::ldexp(1.0, exponent) * Matrix<double>::Identity(size_, size_));
    const int bits = extra_bits - exponent + std::ilogb(root.norm() * size_);
    for (const double entry : root.reshaped())
      root_.emplace_back(std::ldexp(std::round(std::ldexp(entry, bits)), -bits));
    spare_.assign(size_, margin_);
  }

  [[nodiscard]] Rational entry(int i, int j) const {
    spend(200 * std::min(i, j));
    Rational sum = i == j ? margin_ : 0;
    for (int k = 0; k <= std::min(i, j); ++k) sum += root_[k * size_ + i] * root_[k * size_ + j];
    return sum;
  }

  void correct(int i, int j, const Rational& by) {
    spare_[i] += i == j ? by : -abs(by);
    if (i == j) return;
    spare_[j] -= abs(by);
    pairs_.emplace_back(i, j, by);
  }

  [[nodiscard]] bool is_dominant() const { return std::ranges::min(spare_) >= 0; }

  [[nodiscard]] WeightedSquares squares(const std::vector<Polynomial>& basis,
                                        const Rational& scale) const {
    WeightedSquares all;
    for (int k = 0; k < size_; ++k) {
      Polynomial base;
      for (int i = k; i < size_; ++i)
        base = std::move(base) + Polynomial(root_[k * size_ + i]) * basis[i];
      all.emplace_back(scale, std::move(base));
      if (spare_[k] > 0) all.emplace_back(scale * spare_[k], basis[k]);
    }
    for (const auto& [i, j, by] : pairs_)
      all.emplace_back(scale * abs(by), basis[i] + Polynomial(by.sign()) * basis[j]);
    return all;
  }

 private:
  int size_;
  Rational margin_;
  std::vector<Rational> root_;   ///< L, by columns.
  std::vector<Rational> spare_;  ///< What is left of each diagonal entry.
  std::vector<std::tuple<int, int, Rational>> pairs_;
};

/// The geometric middle of the widest gap below the large eigenvalues, and the ratio across it.
std::pair<double, double> widest_gap(const std::vector<Eigensystem<double>>& spectra) {
  std::vector<double> values;
  for (const Eigensystem<double>& one : spectra)
    values.insert(values.end(), one.values.begin(), one.values.end());
  std::ranges::sort(values);
  std::pair<double, double> best{0, 0};
  for (std::size_t k = 1; k < values.size(); ++k) {
    const double below = std::max(values[k - 1], 1e-15 * values.back());
    if (below < 1e-6 * values.back() && values[k] / below > best.second)
      best = {std::sqrt(below * values[k]), values[k] / below};
  }
  return best;
}

/// The rows' span, in reduced echelon form with simple fractions.
std::vector<Polynomial> rational_span(Matrix<double> rows, const std::vector<Polynomial>& basis,
                                      double tolerance) {
  for (Index r = 0; r < rows.rows(); ++r) {
    Index i = 0;
    Index j = 0;
    rows.bottomRows(rows.rows() - r).cwiseAbs().maxCoeff(&i, &j);
    rows.row(r).swap(rows.row(r + i));
    rows.row(r) /= double(rows(r, j));
    for (Index other = 0; other < rows.rows(); ++other) {
      if (other != r) rows.row(other) -= double(rows(other, j)) * rows.row(r);
    }
  }
  std::vector<Polynomial> span(rows.rows());
  for (Index r = 0; r < rows.rows(); ++r) {
    for (Index j = 0; j < rows.cols(); ++j) {
      if (std::abs(rows(r, j)) <= tolerance) continue;
      const Rational entry =
          simplest_between(Rational(rows(r, j) - tolerance), Rational(rows(r, j) + tolerance));
      span[r] = std::move(span[r]) + Polynomial(entry) * basis[j];
    }
  }
  return span;
}

}  // namespace

std::optional<std::vector<WeightedSquares>> exact_squares(const GramSystem& system,
                                                          const std::vector<Matrix<double>>& x) {
  const auto is_definite = [](const Matrix<double>& one) {
    return lambda_min(one) > 1e-15 * one.norm();
  };
  if (!std::ranges::all_of(x, is_definite)) return std::nullopt;
  for (const int extra_bits : {3, 24}) {
    std::vector<RoundedGram> grams;
    grams.reserve(x.size());
    for (const Matrix<double>& one : x) grams.emplace_back(one, extra_bits);
    const auto entry = [&](const GramSystem::Unknown& at) {
      return system.scale() * grams[at.block].entry(at.i, at.j);
    };
    for (const auto& [at, by] : system.corrections(entry))
      grams[at.block].correct(at.i, at.j, by / system.scale());
    if (!std::ranges::all_of(grams, &RoundedGram::is_dominant)) continue;
    std::vector<WeightedSquares> all;
    all.reserve(x.size());
    for (std::size_t k = 0; k < x.size(); ++k)
      all.push_back(grams[k].squares(system.blocks()[k].basis, system.scale()));
    return all;
  }
  return std::nullopt;
}

std::optional<std::vector<GramBlock>> on_their_face(std::vector<GramBlock> blocks,
                                                    const std::vector<Matrix<double>>& x) {
  std::vector<Eigensystem<double>> spectra;
  std::ranges::transform(x, std::back_inserter(spectra), approx_eigensystem<double>);
  const auto [threshold, ratio] = widest_gap(spectra);
  if (!(ratio > 100)) return std::nullopt;
  const double tolerance = std::clamp(10 / std::sqrt(ratio), 1e-5, 2e-3);
  for (std::size_t k = 0; k < x.size(); ++k) {
    const Index rank = (spectra[k].values.array() > threshold).count();
    blocks[k].basis =
        rational_span(spectra[k].vectors.rightCols(rank).transpose(), blocks[k].basis, tolerance);
  }
  return blocks;
}

}  // namespace lemmata::language

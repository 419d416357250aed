#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/engine/search/generators.hpp"

namespace lemmata::coopts {
namespace {

/// The two matrices are A = FFᵀ and B = GGᵀ, which are semidefinite exactly.
Case matrices(Choices& choices) {
  const int d = choices.integer(1, 4);
  const auto columns = [&](int most) { return any_matrix(choices, d, choices.integer(1, most)); };
  return {{"F", columns(d)},
          {"G", columns(d)},
          {"x", columns(6)},
          {"lambda", choices.magnitude(0x1p-12, 4)}};
}

template <class T>
Matrix<T> gram_of(const Trial<T>& trial, const char* name) {
  const Matrix<T> factor = trial.matrix(name);
  return factor * factor.transpose();
}

// Each takes the share of its bound that is allowed.

constexpr auto kLemmaJ3 = []<class T>(Trial<T>& trial, double share) {
  const Matrix<T> a = gram_of(trial, "F");
  const Matrix<T> x = trial.matrix("x");
  const T k(x.cols());
  const T bound = k * lambda_max(a) * x.cwiseProduct(a * x).sum();
  trial.at_most("J.3", (a * x.rowwise().sum()).squaredNorm(), share * bound,
                {k * square(a.trace()) * x.squaredNorm(), 8 * (x.rows() + x.cols())});
};

constexpr auto kLemmaJ4 = []<class T>(Trial<T>& trial, double share) {
  const Matrix<T> x = trial.matrix("x");
  const T lambda = trial.positive("lambda");
  const Matrix<T> gram = lambda * Matrix<T>::Identity(x.rows(), x.rows()) + x * x.transpose();
  trial.at_most("J.4", x.cwiseProduct(solve(gram, x)).sum(), share * T(x.rows()),
                {x.rows(), 8 * (x.rows() + x.cols()), gram.trace() / lambda});
};

constexpr auto kLemmaJ6 = []<class T>(Trial<T>& trial, double share) {
  const Matrix<T> a = gram_of(trial, "F");
  const Matrix<T> b = gram_of(trial, "G");
  const T middle = (a * a).trace() * (b * b).trace();
  const T last = square(T(a.trace() * b.trace()));
  trial.at_most("J.6_first", square(T((a * b).trace())), share * middle, {last, 16 * a.size()});
  trial.at_most("J.6_second", middle, last, {last, 16 * a.size()});
};

template <class... Lemmas>
Check over_matrices(double share, const Lemmas&... lemmas) {
  return search({.method = "Semidefinite matrices up to 4 × 4, of any rank, and up to 6 vectors.",
                 .generate = matrices,
                 .statement = [=](auto& trial) { (lemmas(trial, share), ...); },
                 .cases = budget(50'000)});
}

}  // namespace

Claim matrix_lemmas() {
  constexpr double kTooSmall = 0.99;
  return {
      .id = "coopts/matrix-lemmas",
      .title = "Three matrix inequalities",
      .source = "CoopTS, Lemmas J.3, J.4 and J.6",
      .basis = Basis::kReconstructed,
      .statement =
          "For A, B ⪰ 0: ‖AΣxᵢ‖² ≤ k·λ_max(A)·Σxᵢᵀ A xᵢ over k vectors (J.3); Σxᵢᵀ(λI + Σxxᵀ)⁻¹xᵢ "
          "≤ d (J.4); and tr(AB)² ≤ tr(A²)·tr(B²) ≤ (tr A·tr B)² (J.6).",
      .hypotheses = "A and B are symmetric, and λ > 0.",
      .checks = {over_matrices(1, kLemmaJ3, kLemmaJ4, kLemmaJ6)},
      .control = {"Each bound in turn, lowered by 1%.",
                  {over_matrices(kTooSmall, kLemmaJ3), over_matrices(kTooSmall, kLemmaJ4),
                   over_matrices(kTooSmall, kLemmaJ6)}},
      .gates = {{.figure = "tightness_J.4", .absolute = 0.01}},
  };
}

}  // namespace lemmata::coopts

#pragma once

#include "lemmata/numeric/jacobi.hpp"
#include "lemmata/numeric/linear_algebra.hpp"

namespace lemmata::coopts {

/// Arbitrary features φ ∈ R^d, and the linear algebra of their Gram matrices. `Size` is d where
/// that is known at compile time, which is several times as fast for small d.
template <class T, int Size = Eigen::Dynamic>
class DenseFeatures {
 public:
  using Scalar = T;
  using Weights = Eigen::Matrix<T, Size, 1>;
  using Columns = Eigen::Matrix<T, Size, Eigen::Dynamic>;
  using Gram = Eigen::Matrix<T, Size, Size>;

  /// Column `pair` of `features` is that pair's φ.
  explicit DenseFeatures(const Matrix<T>& features) : features_(features) {}

  [[nodiscard]] Index dimension() const { return features_.rows(); }
  [[nodiscard]] Index pairs() const { return features_.cols(); }
  [[nodiscard]] auto phi(int pair) const { return features_.col(pair); }
  [[nodiscard]] Gram identity() const { return Gram::Identity(dimension(), dimension()); }

  /// gram += φφᵀ
  void add_to(Gram& gram, int pair) const { gram.noalias() += phi(pair) * phi(pair).transpose(); }

  /// q ← max(q, φᵀw) for every pair.
  void raise(Vector<T>& q, const Weights& w) const {
    for (int pair = 0; pair < pairs(); ++pair) q(pair) = max(q(pair), phi(pair).dot(w));
  }

  /// A positive definite Λ as L·D·Lᵀ, with L unit lower triangular.
  class Factor {
   public:
    explicit Factor(const Gram& gram) { compute(gram); }

    void compute(const Gram& gram) {
      lower_ = gram;
      const Index d = lower_.rows();
      inverse_pivots_.resize(d);
      for (Index j = 0; j < d; ++j) {
        inverse_pivots_(j) = 1 / lower_(j, j);
        for (Index k = j + 1; k < d; ++k) {
          const T multiplier = lower_(k, j) * inverse_pivots_(j);
          for (Index i = k; i < d; ++i) lower_(i, k) -= lower_(i, j) * multiplier;
          lower_(k, j) = multiplier;
        }
      }
      inverse_roots_ = inverse_pivots_.cwiseSqrt();
    }

    [[nodiscard]] T log_det() const {
      // Four pivots share a logarithm; their product stays in range for pivots within 10^±75.
      T sum(0);
      for (Index first = 0; first < lower_.rows(); first += 4) {
        T product(1);
        for (Index j = first; j < min(first + 4, lower_.rows()); ++j) product *= lower_(j, j);
        sum += log(product);
      }
      return sum;
    }

    /// Λ⁻¹b
    [[nodiscard]] Weights solve(Weights b) const {
      for (Index j = 0; j < b.size(); ++j) {
        for (Index i = j + 1; i < b.size(); ++i) b(i) -= lower_(i, j) * b(j);
      }
      return back_substitute(b.cwiseProduct(inverse_pivots_));
    }

    /// Turns a standard normal z into a draw from N(0, Λ⁻¹).
    [[nodiscard]] Weights correlate(const Weights& z) const {
      return back_substitute(z.cwiseProduct(inverse_roots_));
    }

   private:
    [[nodiscard]] Weights back_substitute(Weights x) const {
      for (Index j = x.size() - 1; j >= 0; --j) {
        for (Index i = j + 1; i < x.size(); ++i) x(j) -= lower_(i, j) * x(i);
      }
      return x;
    }

    Gram lower_;  // L below the diagonal, D on it.
    Weights inverse_pivots_;
    Weights inverse_roots_;
  };

  /// The eigenvalues of a positive definite Λ that changes a little from call to call, and the
  /// change to and from its eigenbasis.
  class Spectrum {
   public:
    explicit Spectrum(const DenseFeatures& features)
        : values_(Weights::Ones(features.dimension())), vectors_(features.identity()) {}

    void compute(const Gram& gram) {
      if constexpr (Fast<T> && Size != Eigen::Dynamic) {
        if (calls_++ % kCallsBetweenRestarts == 0) vectors_.setIdentity();
        values_ = refine_eigenvectors(gram, vectors_);
      } else {
        const Eigensystem<T> system = approx_eigensystem<T>(gram);
        values_ = system.values;
        vectors_ = system.vectors;
      }
    }

    [[nodiscard]] const Weights& values() const { return values_; }
    [[nodiscard]] Weights to_basis(const Weights& w) const { return vectors_.transpose() * w; }
    [[nodiscard]] Weights from_basis(const Weights& w) const { return vectors_ * w; }

   private:
    // Restarting keeps rounding from building up in the eigenvectors.
    static constexpr unsigned kCallsBetweenRestarts = 64;

    Weights values_;
    Gram vectors_;
    unsigned calls_ = 0;
  };

 private:
  Columns features_;
};

}  // namespace lemmata::coopts

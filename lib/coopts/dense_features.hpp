#pragma once

#include "lemmata/numeric/linear_algebra.hpp"
#include "lemmata/numeric/product.hpp"

namespace lemmata::coopts {

/// Σ log xᵢ. Eight entries share a logarithm, which is safe for entries within 10^±38.
template <class Entries>
auto log_of_product(const Entries& entries) {
  typename Entries::Scalar sum(0);
  for (Index first = 0; first < entries.size(); first += 8) {
    typename Entries::Scalar product = entries(first);
    for (Index i = first + 1; i < min(first + 8, entries.size()); ++i) product *= entries(i);
    sum += log(product);
  }
  return sum;
}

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
  explicit DenseFeatures(const Matrix<T>& features)
      : features_(features), rows_(features.transpose()) {}

  [[nodiscard]] Index dimension() const { return features_.rows(); }
  [[nodiscard]] Index pairs() const { return features_.cols(); }
  [[nodiscard]] auto phi(int pair) const { return features_.col(pair); }
  [[nodiscard]] Gram identity() const { return Gram::Identity(dimension(), dimension()); }

  /// gram += φφᵀ
  void add_to(Gram& gram, int pair) const { gram.noalias() += phi(pair) * phi(pair).transpose(); }

  /// moment += scale·φ
  void add_to(Weights& moment, const T& scale, int pair) const { moment += scale * phi(pair); }

  [[nodiscard]] T value(int pair, const Weights& w) const { return phi(pair).dot(w); }
  [[nodiscard]] static Weights times(const Gram& gram, const Weights& w) { return gram * w; }
  [[nodiscard]] static Matrix<T> as_matrix(const Gram& gram) { return gram; }

  /// For every pair, q is the largest φᵀw over the columns of `weights`.
  void largest_values(const Columns& weights, Vector<T>& q) const {
    q = product<T>(rows_, weights).rowwise().maxCoeff();
  }

  /// Standard normal columns. They are drawn row by row, the order in which the kernel reads them.
  template <class Noise>
  Columns normal_columns(Index count, Noise& noise) const {
    return noise.normals(count, dimension()).transpose().template cast<T>();
  }

  /// Σφ·e(s′)ᵀ over some transitions, where e is one-hot.
  class Successors {
   public:
    Successors(const DenseFeatures& features, int states)
        : sums_(Columns::Zero(features.dimension(), states)) {}

    void add(const DenseFeatures& features, int pair, int next_state) {
      sums_.col(next_state) += features.phi(pair);
    }
    void merge(const Successors& other) { sums_ += other.sums_; }
    void clear() { sums_.setZero(); }

    /// moment += Σφ·V(s′)
    void add_to(Weights& moment, const Vector<T>& value) const {
      for (Index state = 0; state < value.size(); ++state)
        moment += value(state) * sums_.col(state);
    }

   private:
    Columns sums_;
  };

  /// A positive definite Λ = L·D·Lᵀ, kept as D and the root R = L⁻ᵀ·D^(−½) of Λ⁻¹ = R·Rᵀ.
  class Factor {
   public:
    explicit Factor(const Gram& gram) { compute(gram); }

    void compute(const Gram& gram) {
      const Index d = gram.rows();
      Gram rest = gram;
      Gram root = Gram::Identity(d, d);
      pivots_.resize(d);
      for (Index j = 0; j < d; ++j) {
        pivots_(j) = rest(j, j);
        const T inverse_pivot = 1 / rest(j, j);
        for (Index k = j + 1; k < d; ++k) {
          const T multiplier = rest(k, j) * inverse_pivot;
          rest.col(k).tail(d - k) -= multiplier * rest.col(j).tail(d - k);
          root.col(k).head(j + 1) -= multiplier * root.col(j).head(j + 1);
        }
        root.col(j) *= sqrt(inverse_pivot);
      }
      root_ = root;
    }

    /// Λ += φφᵀ, by Carlson's update of a triangular root of the inverse.
    void add(const DenseFeatures& features, int pair) {
      const Weights p = root_.transpose() * features.phi(pair);
      Weights gain = Weights::Zero(p.size());
      T before(1);
      for (Index j = 0; j < p.size(); ++j) {
        const T after = before + square(p(j));
        const T scale = 1 / sqrt(before * after);
        const T keep = before * scale;
        const T take = p(j) * scale;
        const T& weight = p(j);
        for (Index i = 0; i <= j; ++i) {
          const T entry = root_(i, j);
          root_(i, j) = keep * entry - take * gain(i);
          gain(i) += weight * entry;
        }
        pivots_(j) *= after / before;
        before = after;
      }
    }

    [[nodiscard]] T log_det() const { return log_of_product(pivots_); }

    /// Λ⁻¹b
    [[nodiscard]] Weights solve(const Weights& b) const { return root_ * (root_.transpose() * b); }

    /// Turns standard normal columns into draws from N(0, Λ⁻¹).
    [[nodiscard]] Columns correlate(const Columns& z) const { return product<T>(root_, z); }

    /// Each pair's ‖φ‖ in the norm of Λ⁻¹.
    [[nodiscard]] Vector<T> uncertainties(const DenseFeatures& features) const {
      return product<T>(features.rows_, root_).rowwise().norm();
    }

   private:
    Gram root_;
    Weights pivots_;
  };

  /// The eigenvalues of a positive definite Λ, and functions of it.
  struct Spectrum {
    explicit Spectrum(const Gram& gram) : Spectrum(approx_eigensystem<T>(gram)) {}
    explicit Spectrum(const Eigensystem<T>& system)
        : values(system.values), vectors(system.vectors) {}

    /// f(Λ)·x, given f at each eigenvalue.
    [[nodiscard]] Columns apply(const Weights& f, const Columns& x) const {
      return vectors * (f.asDiagonal() * (vectors.transpose() * x));
    }

    Weights values;
    Gram vectors;
  };

 private:
  Columns features_;
  Matrix<T> rows_;  // The same, a pair in each row.
};

}  // namespace lemmata::coopts

#pragma once

#include <utility>
#include <vector>

#include "lemmata/coopts/dense_features.hpp"

namespace lemmata::coopts {

/// The features of a tabular MDP, with the interface of DenseFeatures. Every Gram matrix is
/// diagonal, so a step costs time and memory in the pairs and the transitions seen, not their cube.
template <class T>
class OneHotFeatures {
 public:
  using Scalar = T;
  using Weights = Vector<T>;
  using Columns = Matrix<T>;
  using Gram = Vector<T>;  ///< The diagonal.

  explicit OneHotFeatures(int pairs) : ones_(Gram::Ones(pairs)) {}

  [[nodiscard]] Index dimension() const { return ones_.size(); }
  [[nodiscard]] Index pairs() const { return ones_.size(); }
  [[nodiscard]] const Gram& identity() const { return ones_; }

  static void add_to(Gram& gram, int pair) { gram(pair) += 1; }
  static void add_to(Weights& moment, const T& scale, int pair) { moment(pair) += scale; }
  [[nodiscard]] static T value(int pair, const Weights& w) { return w(pair); }
  [[nodiscard]] static Weights times(const Gram& gram, const Weights& w) {
    return gram.cwiseProduct(w);
  }
  [[nodiscard]] static Matrix<T> as_matrix(const Gram& gram) { return gram.asDiagonal(); }

  static void largest_values(const Columns& weights, Vector<T>& q) {
    q = weights.col(0);
    for (Index n = 1; n < weights.cols(); ++n) q = q.cwiseMax(weights.col(n));
  }

  template <class Noise>
  auto normal_columns(Index count, Noise& noise) const {
    auto normals = noise.normals(dimension(), count);
    if constexpr (Fast<T>) {
      return normals;
    } else {
      return Columns(normals.template cast<T>());
    }
  }

  class Successors {
   public:
    Successors(const OneHotFeatures& /*features*/, int /*states*/) {}

    void add(const OneHotFeatures& /*features*/, int pair, int next_state) {
      increase({{pair, next_state}, T(1)});
    }
    void merge(const Successors& other) {
      for (const Count& count : other.counts_) increase(count);
    }
    void clear() { counts_.clear(); }

    void add_to(Weights& moment, const Vector<T>& value) const {
      for (const auto& [move, times] : counts_) moment(move.first) += times * value(move.second);
    }

   private:
    struct Count {
      std::pair<int, int> move;  // The pair, and the state that followed.
      T times;
    };

    void increase(const Count& count) {
      const auto place = std::ranges::lower_bound(counts_, count.move, {}, &Count::move);
      if (place != counts_.end() && place->move == count.move) {
        place->times += count.times;
      } else {
        counts_.insert(place, count);
      }
    }

    std::vector<Count> counts_;  // Sorted by move.
  };

  class Factor {
   public:
    explicit Factor(const Gram& gram) : diagonal_(gram), root_(gram.cwiseSqrt().cwiseInverse()) {}

    void compute(const Gram& gram) {
      for (Index i = 0; i < gram.size(); ++i) {
        if (gram(i) != diagonal_(i)) set(i, gram(i));
      }
    }
    void add(const OneHotFeatures& /*features*/, int pair) { set(pair, diagonal_(pair) + 1); }

    [[nodiscard]] T log_det() const { return log_of_product(diagonal_); }
    [[nodiscard]] Weights solve(const Weights& b) const { return b.cwiseQuotient(diagonal_); }
    template <class Dense>
    [[nodiscard]] auto correlate(const Dense& z) const {
      return root_.asDiagonal() * z;
    }
    [[nodiscard]] const Vector<T>& uncertainties(const OneHotFeatures& /*features*/) const {
      return root_;
    }

   private:
    void set(Index i, const T& entry) {
      diagonal_(i) = entry;
      root_(i) = 1 / sqrt(entry);
    }

    Gram diagonal_;
    Gram root_;
  };

  struct Spectrum {
    explicit Spectrum(const Gram& gram) : values(gram) {}

    template <class Dense>
    [[nodiscard]] static auto apply(const Weights& f, const Dense& x) {
      return f.asDiagonal() * x;
    }

    const Weights& values;
  };

 private:
  Gram ones_;
};

}  // namespace lemmata::coopts

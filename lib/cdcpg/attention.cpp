#include "lemmata/cdcpg/attention.hpp"

#include "lemmata/numeric/product.hpp"
#include "lemmata/numeric/real.hpp"

namespace lemmata::cdcpg {
namespace {

constexpr Index kWidth = 16;
constexpr double kLeak = 0.01;

// Where each map lies among the weights: the shared ones, then three for each agent.
constexpr std::size_t kQuery = 0;
constexpr std::size_t kKey = 1;
constexpr std::size_t kValue = 2;
constexpr std::size_t encoder(std::size_t agent) { return 3 + 3 * agent; }
constexpr std::size_t hidden_layer(std::size_t agent) { return 4 + 3 * agent; }
constexpr std::size_t output_layer(std::size_t agent) { return 5 + 3 * agent; }

template <class T>
Matrix<T> affine(const Matrix<T>& inputs, const Matrix<T>& map) {
  Matrix<T> outputs = product<T>(inputs, map.topRows(inputs.cols()));
  for (Index j = 0; j < map.cols(); ++j) outputs.col(j).array() += map(inputs.cols(), j);
  return outputs;
}

template <class T>
Matrix<T> rectify(Matrix<T> values) {
  values = values.cwiseMax(T(kLeak) * values);
  return values;
}

/// A slope is the loss's derivative in some quantity. These are in the rectifier's inputs.
template <class T>
Matrix<T> before_rectifier(Matrix<T> slopes, const Matrix<T>& outputs) {
  const T leak(kLeak);
  const T one(1);
  for (Index k = 0; k < slopes.size(); ++k) slopes(k) *= outputs(k) < 0 ? leak : one;
  return slopes;
}

/// The inner product of each row of `a` with that of `b`.
template <class T>
Vector<T> row_products(const Matrix<T>& a, const Matrix<T>& b) {
  return a.cwiseProduct(b).rowwise().sum();
}

/// One evaluation, with what its derivative needs.
template <class T>
class Pass {
 public:
  using PerAgent = typename AttentionNetwork<T>::PerAgent;
  using Weights = typename AttentionNetwork<T>::Weights;

  /// Encodes what the agents show each other.
  Pass(const Weights& weights, const PerAgent& inputs) : weights_(weights), inputs_(inputs) {
    for (std::size_t j = 0; j < inputs.size(); ++j) {
      codes_.push_back(encode(j, inputs[j]));
      keys_.push_back(affine(codes_[j], weights[kKey]));
      values_.push_back(rectify(affine(codes_[j], weights[kValue])));
    }
  }

  [[nodiscard]] Vector<T> q(std::size_t i, const Matrix<T>& own_input) const {
    return attend(i, encode(i, own_input)).q;
  }

  [[nodiscard]] Weights gradient(const Matrix<T>& targets) {
    for (const Matrix<T>& map : weights_)
      gradient_.push_back(Matrix<T>::Zero(map.rows(), map.cols()));
    const PerAgent zeros(codes_.size(), Matrix<T>::Zero(targets.rows(), kWidth));
    code_slopes_ = key_slopes_ = value_slopes_ = zeros;
    for (std::size_t i = 0; i < codes_.size(); ++i) {
      const Head head = attend(i, codes_[i]);
      back_through_head(i, head, head.q - targets.col(static_cast<Index>(i)));
    }
    for (std::size_t j = 0; j < codes_.size(); ++j) {
      code_slopes_[j] += back(kKey, codes_[j], key_slopes_[j]) +
                         back(kValue, codes_[j], before_rectifier(value_slopes_[j], values_[j]));
      back(encoder(j), inputs_[j], before_rectifier(code_slopes_[j], codes_[j]));
    }
    return std::move(gradient_);
  }

 private:
  struct Head {
    Matrix<T> query;      // Divided by √width.
    Matrix<T> attention;  // A column for each other agent.
    Matrix<T> joined;     // (e_i, Σ α_ij·v_j)
    Matrix<T> hidden;
    Vector<T> q;
  };

  static std::size_t other(std::size_t i, Index k) {
    const auto j = static_cast<std::size_t>(k);
    return j < i ? j : j + 1;
  }

  [[nodiscard]] Matrix<T> encode(std::size_t i, const Matrix<T>& input) const {
    return rectify(affine(input, weights_[encoder(i)]));
  }

  [[nodiscard]] Head attend(std::size_t i, const Matrix<T>& code) const {
    const Index others = static_cast<Index>(codes_.size()) - 1;
    Head head{affine(code, weights_[kQuery]) * scale_, Matrix<T>(code.rows(), others),
              Matrix<T>::Zero(code.rows(), 2 * kWidth)};
    for (Index k = 0; k < others; ++k) {
      head.attention.col(k) = row_products(head.query, keys_[other(i, k)]);
    }
    if (others > 0) {
      const Vector<T> largest = head.attention.rowwise().maxCoeff();
      head.attention = (head.attention.colwise() - largest).array().exp();
      const Vector<T> shares = head.attention.rowwise().sum().cwiseInverse();
      head.attention = shares.asDiagonal() * head.attention;
    }
    head.joined.leftCols(kWidth) = code;
    for (Index k = 0; k < others; ++k) {
      head.joined.rightCols(kWidth) += head.attention.col(k).asDiagonal() * values_[other(i, k)];
    }
    head.hidden = rectify(affine(head.joined, weights_[hidden_layer(i)]));
    head.q = affine(head.hidden, weights_[output_layer(i)]);
    return head;
  }

  /// Adds to the map's gradient, and gives the slopes in its inputs.
  Matrix<T> back(std::size_t map, const Matrix<T>& inputs, const Matrix<T>& slopes) {
    gradient_[map].topRows(inputs.cols()) += product<T>(inputs.transpose(), slopes);
    gradient_[map].row(inputs.cols()) += slopes.colwise().sum();
    return product<T>(slopes, weights_[map].topRows(inputs.cols()).transpose());
  }

  void back_through_head(std::size_t i, const Head& head, const Matrix<T>& errors) {
    const Matrix<T> hidden =
        before_rectifier(back(output_layer(i), head.hidden, errors), head.hidden);
    const Matrix<T> joined = back(hidden_layer(i), head.joined, hidden);
    const Matrix<T> mixture = joined.rightCols(kWidth);
    const Vector<T> mean_slope = row_products<T>(mixture, head.joined.rightCols(kWidth));
    Matrix<T> query = Matrix<T>::Zero(errors.rows(), kWidth);
    for (Index k = 0; k < head.attention.cols(); ++k) {
      const std::size_t j = other(i, k);
      const Vector<T> share = head.attention.col(k);
      const Vector<T> logit = share.cwiseProduct(row_products(mixture, values_[j]) - mean_slope);
      value_slopes_[j] += share.asDiagonal() * mixture;
      key_slopes_[j] += logit.asDiagonal() * head.query;
      query += logit.asDiagonal() * keys_[j];
    }
    code_slopes_[i] += joined.leftCols(kWidth) + back(kQuery, codes_[i], query * scale_);
  }

  const Weights& weights_;
  const PerAgent& inputs_;
  T scale_ = 1 / sqrt(T(kWidth));
  PerAgent codes_, keys_, values_;
  PerAgent code_slopes_, key_slopes_, value_slopes_;
  Weights gradient_;
};

}  // namespace

template <class T>
AttentionNetwork<T>::AttentionNetwork(int agents, Index inputs, Stream stream) {
  const auto add_map = [&](Index from, Index to) {
    const double limit = 1 / sqrt(static_cast<double>(from));
    Matrix<T>& map = weights_.emplace_back(from + 1, to);
    for (Index k = 0; k < map.size(); ++k) map(k) = stream.uniform(-limit, limit);
  };
  while (weights_.size() < encoder(0)) add_map(kWidth, kWidth);
  for (int i = 0; i < agents; ++i) {
    add_map(inputs, kWidth);
    add_map(2 * kWidth, kWidth);
    add_map(kWidth, 1);
  }
}

template <class T>
Matrix<T> AttentionNetwork<T>::values(const PerAgent& own, const PerAgent& others) const {
  const Pass<T> pass(weights_, others);
  Matrix<T> result(own.front().rows(), own.size());
  for (Index i = 0; i < result.cols(); ++i) result.col(i) = pass.q(i, own[i]);
  return result;
}

template <class T>
auto AttentionNetwork<T>::gradient(const PerAgent& inputs, const Matrix<T>& targets) const
    -> Weights {
  return Pass<T>(weights_, inputs).gradient(targets);
}

template class AttentionNetwork<double>;
template class AttentionNetwork<Real>;

}  // namespace lemmata::cdcpg

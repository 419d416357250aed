// Each vector kernel against the generic body, which is run on Real.

#include "lemmata/neural/layers.hpp"
#include "lemmata/neural/optimizer.hpp"
#include "lemmata/numeric/noise.hpp"
#include "support/matrices.hpp"
#include "support/property.hpp"
#include "support/vector_targets.hpp"

namespace lemmata::test {
namespace {

/// Every product of a layer. The outputs go above a row that must be left alone.
template <class T>
std::array<Matrix<T>, 4> products(const Matrix<T>& weights, const Matrix<T>& inputs,
                                  const Matrix<T>& slopes, bool rectify) {
  std::array<Matrix<T>, 4> out{Matrix<T>::Ones(weights.rows() + 1, inputs.cols()), weights, inputs,
                               slopes};
  neural::layer_outputs(out[0].topRows(weights.rows()), weights, inputs, rectify);
  neural::layer_gradient(out[1], slopes, inputs);
  neural::layer_slopes(out[2], weights, slopes, inputs);
  neural::close_gates(out[3], out[0]);
  return out;
}

TEST(LayerKernels, MatchTheGenericBodyAtAnyShapeOnEveryTarget) {
  const Precision precision(128);
  for_all(60, [](Choices& choices) {
    const int rows = choices.integer(1, 43);
    const int depth = choices.integer(1, 43);
    const int batch = choices.integer(1, 19);
    const bool rectify = choices.chance(0.5);
    Stream stream = choices.stream();
    const Matrix<double> weights = uniform_matrix(rows, depth, stream);
    const Matrix<double> inputs = uniform_matrix(depth, batch, stream).cwiseMax(0);
    const Matrix<double> slopes = uniform_matrix(rows, batch, stream);
    const auto exact =
        products<Real>(weights.cast<Real>(), inputs.cast<Real>(), slopes.cast<Real>(), rectify);
    on_every_vector_target([&] {
      const auto fast = products(weights, inputs, slopes, rectify);
      for (std::size_t i = 0; i < fast.size(); ++i)
        EXPECT_TRUE(near(fast[i], exact[i], square(max({rows, depth, batch})) * kU)) << i;
    });
  });
}

template <class T>
Vector<T> descended(const Matrix<double>& gradients, std::optional<neural::Langevin> langevin) {
  neural::Optimizer<T> optimizer(gradients.rows(), 0.125, langevin);
  Noise noise{Stream(1)};
  Vector<T> weights = Vector<T>::Ones(gradients.rows());
  for (const auto& gradient : gradients.colwise())
    optimizer.step(weights, gradient.template cast<T>(), noise);
  return weights;
}

TEST(DescentKernel, MatchesTheGenericBodyAtAnyLengthOnEveryTarget) {
  const Precision precision(128);
  for_all(20, [](Choices& choices) {
    Stream stream = choices.stream();
    Matrix<double> gradients = uniform_matrix(choices.integer(1, 30), 5, stream);
    gradients.row(0).setZero();
    const auto langevin =
        choices.chance(0.5) ? std::optional(neural::Langevin{4, 0.5}) : std::nullopt;
    // The normal deviates depend on the target in their last bits, so both sides run under it.
    on_every_vector_target([&] {
      EXPECT_TRUE(near(descended<double>(gradients, langevin), descended<Real>(gradients, langevin),
                       128 * kU));
    });
  });
}

TEST(DescentKernel, LeavesNoSubnormalMoment) {
  on_every_vector_target([] {
    Vector<double> w = Vector<double>::Zero(9);
    Vector<double> m = Vector<double>::Constant(9, 1e-270);
    Vector<double> v = m;
    const Vector<double> g = w;
    for (int step = 0; step < 1000; ++step)
      kernels::descend({0.1, 0.1, 0, 1, 1e-8, 0}, 9, w.data(), m.data(), v.data(), g.data(),
                       nullptr);
    EXPECT_TRUE(m.isZero(0) && v.isZero(0));
  });
}

}  // namespace
}  // namespace lemmata::test

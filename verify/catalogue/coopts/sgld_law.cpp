#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/coopts/sampler_law.hpp"
#include "lemmata/engine/mean.hpp"
#include "lemmata/engine/search.hpp"
#include "lemmata/engine/search/generators.hpp"
#include "lemmata/neural/optimizer.hpp"
#include "lemmata/numeric/noise.hpp"

namespace lemmata::coopts {
namespace {

enum class Law {
  kOfTheChain,  ///< β⁻¹A⁻¹(I − ηA/2)⁻¹
  kGibbs        ///< β⁻¹A⁻¹
};

/// A = BBᵀ + I/4 has its spectrum in [¼, 9¼], so ηA stays under 1.4.
Case quadratic(Choices& choices) {
  const int d = choices.integer(1, 3);
  return {{"B", any_matrix(choices, d, d)},
          {"centre", any_matrix(choices, d, 1)},
          {"eta", choices.magnitude(1e-3, 0.15)},
          {"beta", choices.magnitude(0.1, 100)}};
}

/// The step contracts, so the chain tends to the one law that a step leaves as it is.
template <class T>
void is_stationary(Trial<T>& trial, Law law) {
  const Matrix<T> b = trial.matrix("B");
  const Matrix<T> identity = Matrix<T>::Identity(b.rows(), b.rows());
  const Matrix<T> a = b * b.transpose() + identity / T(4);
  const Vector<T> centre = trial.matrix("centre");
  const double eta = trial.inputs().at("eta")(0);
  const double beta = trial.inputs().at("beta")(0);
  Matrix<T> precision = T(beta) * a;
  if (law == Law::kOfTheChain) precision -= Matrix<T>(precision * a) * T(eta / 2);
  const Matrix<T> covariance = inverse(precision);
  const Matrix<T> root = cholesky(covariance);

  const Gaussian<T> after = sampler_law<T>([&](UnitNoise& noise) {
    Vector<T> w = centre + root * noise.normals(root.rows(), 1).template cast<T>();
    neural::Optimizer<T> sampler(w.size(), eta, neural::Langevin{beta, 0});
    sampler.step(w, a * (w - centre), noise);
    return w;
  });
  // The covariance is under 5/β, and the condition of its inverse under 37/0.3.
  const Accuracy accuracy{1 + 5 / beta, 32 * b.rows(), 124};
  trial.equal("covariance_after_a_step", after.covariance, covariance, accuracy);
  trial.equal("mean_after_a_step", Matrix<T>(after.mean), Matrix<T>(centre), accuracy);
}

Check exact_law(Law law) {
  return search({.name = "exact",
                 .method = "The exact law after one step of the optimiser itself, from the stated "
                           "law, on random quadratics in up to 3 dimensions.",
                 .generate = quadratic,
                 .statement = [law](auto& trial) { is_stationary(trial, law); },
                 .cases = budget(10'000)});
}

Check sampled_variance(Law law) {
  const auto variance = [](double eta, Stream& stream) {
    constexpr int kChains = 256;
    constexpr double kBeta = 100;
    neural::Optimizer<double> sampler(kChains, eta, neural::Langevin{kBeta, 0});
    Noise noise(stream);
    Vector<double> w = Vector<double>::Ones(kChains);
    for (int step = 0; step < 24; ++step) sampler.step(w, Vector<double>(w), noise);
    return kBeta * w.squaredNorm() / kChains;
  };
  const auto predicted = [law](double eta) {
    const double value = law == Law::kGibbs ? 1 : 1 / (1 - eta / 2);
    return Band::around(value, 0.04 * value);
  };
  return mean({.name = "sampled",
               .method = "The variance of chains on ½w² after 24 steps from 1, within 4%.",
               .point_label = "η",
               .value_label = "variance times β",
               .points = {0.5, 1, 1.25},
               .measure = variance,
               .predicted = predicted,
               .runs = {1000, 2000, 10'000}});
}

}  // namespace

Claim sgld_law() {
  return {.id = "coopts/sgld-law",
          .title = "Without its adaptive term, Adam SGLD has a known stationary law",
          .source = "CoopTS, (3.7) and Appendix K.1",
          .statement =
              "On the loss ½(w − c)ᵀA(w − c), the neural agents' sampler has the stationary "
              "law N(c, β⁻¹A⁻¹(I − ηA/2)⁻¹).",
          .hypotheses = "The bias factor a is 0, the gradient is exact, and 0 ≺ ηA ≺ 2I.",
          .checks = {exact_law(Law::kOfTheChain), sampled_variance(Law::kOfTheChain)},
          .control = {"It is the Gibbs law N(c, β⁻¹A⁻¹), which is only its limit as η → 0.",
                      {exact_law(Law::kGibbs), sampled_variance(Law::kGibbs)}},
          .gates = {{"sampled.at_1", 0.08}}};
}

}  // namespace lemmata::coopts

#include "lemmata/coopts/theory.hpp"

namespace lemmata::coopts {
namespace {

// Each formula depends on the unknowns through a logarithm, so an iteration gains two digits or so.
constexpr int kIterations = 12;
constexpr double kMargin = 1 + 1e-9;

int whole(double samples) { return max(1, static_cast<int>(ceil(samples))); }

}  // namespace

TheoryParameters phe_parameters(const Theory<double>& lemmas, double delta, double slack) {
  double sigma = 1;
  int samples = 1;
  for (int i = 0; i < kIterations; ++i) {
    samples = whole(lemmas.at(delta).least_samples(slack / lemmas.phe_alpha(sigma, samples),
                                                   phe_miss_probability<double>()));
    sigma = kMargin * lemmas.least_sigma(sigma, samples);
  }
  return {sigma, samples};
}

TheoryParameters lmc_parameters(const Theory<double>& lemmas, double delta, double slack) {
  double beta = 1;
  int samples = 1;
  for (int i = 0; i < kIterations; ++i) {
    samples = whole(lemmas.at(delta).least_samples(slack / lemmas.lmc_alpha(beta, samples),
                                                   lmc_miss_probability<double>()));
    beta = 1 / square(kMargin * lemmas.least_temperature_root(beta, samples));
  }
  return {beta, samples};
}

}  // namespace lemmata::coopts

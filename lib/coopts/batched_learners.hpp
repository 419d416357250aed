#pragma once

#include <variant>
#include <vector>

#include <boost/align/aligned_allocator.hpp>

#include "lemmata/coopts/dense_features.hpp"
#include "lemmata/coopts/regression.hpp"
#include "lemmata/numeric/kernels/posteriors.hpp"

namespace lemmata::coopts {

/// PHE's σ, which needs λ = 1 here, or LMC at the theory's step size.
using BatchedLaw = std::variant<double, kernels::LangevinRun>;

/// Learners on the vector kernels, for dense features of up to Posteriors::kLargestDimension. From
/// the same noise it draws the same weights as Learners does in closed form, up to rounding.
template <int Size>
class BatchedLearners {
 public:
  using Features = DenseFeatures<double, Size>;

  BatchedLearners(const Features& features, const BatchedLaw& law, double lambda, int count,
                  int samples)
      : law_(law),
        lambda_(lambda),
        count_(count),
        samples_(samples),
        stride_(samples + kPadding),
        memory_(Posteriors::size(features.dimension(), groups_for(count))),
        samplers_{memory_.data(), features.dimension(), groups_for(count)},
        features_(Matrix<double>::Zero(groups_for(features.pairs()) * Posteriors::kGroup, d())),
        weights_(stride_ * d() * count),
        noise_(samples * d() + kPadding),
        q_(features_.rows()) {
    for (int pair = 0; pair < features.pairs(); ++pair) features_.row(pair) = features.phi(pair);
  }
  BatchedLearners(const BatchedLearners&) = delete;
  BatchedLearners& operator=(const BatchedLearners&) = delete;

  void set_data(int learner, const Dataset<Features>& server, const Dataset<Features>& local) {
    auto precision = entries(learner, Posteriors::kPrecision);
    precision = server.gram + local.gram;
    precision.diagonal().array() += lambda_;
  }

  void prepare() {
    const Index lanes = samplers_.groups * Posteriors::kGroup;
    for (Index unused = count_; unused < lanes; ++unused)
      entries(unused, Posteriors::kPrecision).setIdentity();
    if (const double* sigma = std::get_if<double>(&law_))
      return kernels::prepare_gaussian(samplers_, *sigma);
    // Restarting keeps rounding from building up in the eigenvectors.
    constexpr unsigned kCallsBetweenRestarts = 64;
    if (calls_++ % kCallsBetweenRestarts == 0) {
      for (Index learner = 0; learner < lanes; ++learner)
        entries(learner, Posteriors::kBasis).setIdentity();
    }
    kernels::prepare_langevin(samplers_, std::get<kernels::LangevinRun>(law_));
  }

  [[nodiscard]] double log_det(int learner) const {
    return *samplers_.part(learner, Posteriors::kLogDet);
  }

  [[nodiscard]] Matrix<double> weights(int learner) const {
    return Matrix<double>::Map(&weights_[learner * stride_ * d()], stride_, d())
        .topRows(samples_)
        .transpose();
  }

  template <class Noise>
  const double* estimate(int learner, const Dataset<Features>& server,
                         const Dataset<Features>& local, const Vector<double>& next_value,
                         Noise& noise) {
    std::copy_n(noise.normals(samples_, d()).data(), samples_ * d(), noise_.begin());
    const typename Features::Weights moment = target_moment(server, local, next_value);
    kernels::draw(samplers_, learner,
                  {.weights = {&weights_[learner * stride_ * d()], samples_, d(), stride_},
                   .noise = {noise_.data(), samples_, d(), samples_},
                   .moment = moment.data(),
                   .decays = std::holds_alternative<kernels::LangevinRun>(law_),
                   .features = kernels::block_of(features_),
                   .largest = q_.data()});
    return q_.data();
  }

 private:
  using Posteriors = kernels::Posteriors;
  using Aligned = std::vector<double, boost::alignment::aligned_allocator<double, 64>>;
  static constexpr Index kPadding = kernels::Draws::kDrawPadding;

  static Index groups_for(Index count) {
    return (count + Posteriors::kGroup - 1) / Posteriors::kGroup;
  }

  [[nodiscard]] Index d() const { return Size == Eigen::Dynamic ? samplers_.d : Size; }

  auto entries(Index learner, Posteriors::Part part) {
    using Stride = Eigen::Stride<Size == Eigen::Dynamic ? Size : Size * Posteriors::kGroup,
                                 Posteriors::kGroup>;
    return Eigen::Map<typename Features::Gram, 0, Stride>(
        samplers_.part(learner, part), d(), d(),
        Stride(d() * Posteriors::kGroup, Posteriors::kGroup));
  }

  BatchedLaw law_;
  double lambda_;
  Index count_;
  Index samples_;
  Index stride_;
  Aligned memory_;
  Posteriors samplers_;
  Matrix<double> features_;
  Aligned weights_;
  Aligned noise_;
  Aligned q_;
  unsigned calls_ = 0;
};

}  // namespace lemmata::coopts

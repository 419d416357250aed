#pragma once

#include <variant>
#include <vector>

#include <boost/align/aligned_allocator.hpp>

#include "lemmata/coopts/dense_features.hpp"
#include "lemmata/coopts/kernels/posteriors.hpp"
#include "lemmata/coopts/lmc.hpp"
#include "lemmata/coopts/regression.hpp"

namespace lemmata::coopts {

/// UCB's multiple of the uncertainty.
struct Bonus {
  double multiple;
};

/// PHE's σ, LMC's schedule, or UCB's bonus.
using BatchedLaw = std::variant<double, kernels::LangevinRun, Bonus>;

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
    const auto set_design = [&](Posteriors::Part part, double ridge) {
      auto design = entries(learner, part);
      design = server.gram + local.gram;
      design.diagonal().array() += ridge;
    };
    set_design(Posteriors::kPrecision, lambda_);
    if (is_sandwich()) set_design(Posteriors::kBasis, square(lambda_));
  }

  void prepare() {
    const Index lanes = samplers_.groups * Posteriors::kGroup;
    for (Index unused = count_; unused < lanes; ++unused) {
      entries(unused, Posteriors::kPrecision).setIdentity();
      if (is_sandwich()) entries(unused, Posteriors::kBasis).setIdentity();
    }
    if (const double* sigma = std::get_if<double>(&law_)) {
      return (is_sandwich() ? kernels::prepare_sandwich : kernels::prepare_gaussian)(samplers_,
                                                                                     *sigma);
    }
    if (std::holds_alternative<Bonus>(law_)) return kernels::prepare_gaussian(samplers_, 1);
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
    const auto* bonus = std::get_if<Bonus>(&law_);
    const auto* run = std::get_if<kernels::LangevinRun>(&law_);
    if (run) {
      const double largest = *samplers_.part(learner, Posteriors::kLargest);
      if (!(run->step_size * largest < 1)) throw DivergentStepSize(largest);
    }
    if (!bonus) std::copy_n(noise.normals(samples_, d()).data(), samples_ * d(), noise_.begin());
    const typename Features::Weights moment = target_moment(server, local, next_value);
    kernels::draw(samplers_, learner,
                  {.weights = {&weights_[learner * stride_ * d()], samples_, d(), stride_},
                   .noise = {noise_.data(), samples_, d(), samples_},
                   .moment = moment.data(),
                   .decays = run != nullptr,
                   .features = kernels::block_of(features_),
                   .largest = q_.data()});
    if (bonus && bonus->multiple != 0) {
      kernels::add_deviations(samplers_, learner, kernels::block_of(features_), bonus->multiple,
                              q_.data());
    }
    return q_.data();
  }

 private:
  using Posteriors = kernels::Posteriors;
  using Aligned = std::vector<double, boost::alignment::aligned_allocator<double, 64>>;
  static constexpr Index kPadding = kernels::Draws::kDrawPadding;

  static Index groups_for(Index count) {
    return (count + Posteriors::kGroup - 1) / Posteriors::kGroup;
  }

  /// Unless λ = 1, PHE's covariance is σ²Λ⁻¹SΛ⁻¹ with S = Σφφᵀ + λ²I.
  [[nodiscard]] bool is_sandwich() const {
    return lambda_ != 1 && std::holds_alternative<double>(law_);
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

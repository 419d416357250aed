#pragma once

#include "lemmata/cdcpg/network.hpp"

namespace lemmata::cdcpg {

/// The box that holds every gain, and where an agent's gains on its own state start. The others
/// start as near to 0 as the box allows.
struct GainLimits {
  double least = -1.5;
  double most = 0.5;
  double initial = 0;
};

/// a_i = Θ_iᵀx + N(0, deviation²·I), where x is the window's coordinates. θ_i is the matrix Θ_i, a
/// column for each coordinate of the action, one column after another.
template <class T>
class GaussianPolicy : public Policy<T> {
 public:
  GaussianPolicy(const ModelShape<T>& shape, int radius, const T& deviation,
                 const GainLimits& limits = {});

  [[nodiscard]] Vector<T> initial_parameters(int agent) const override;
  [[nodiscard]] Vector<T> project(int agent, const Vector<T>& theta) const override;
  void centre(const Vector<T>& theta, const Window<T>& states, Columns<T>& actions) const override;
  void act(const Vector<T>& theta, const Window<T>& states, Noise& noise,
           Columns<T>& actions) const override;
  [[nodiscard]] Vector<T> weighted_score(const Vector<T>& theta, const Window<T>& states,
                                         const Matrix<T>& actions,
                                         const Vector<T>& weights) const override;

 protected:
  [[nodiscard]] const T& deviation() const { return deviation_; }

 private:
  Index state_dimension_;
  Index action_dimension_;
  T deviation_;
  GainLimits limits_;
};

/// A policy with a compact set of actions and a bounded score, as the paper assumes. Each
/// coordinate of the action is N(μ, deviation²) conditioned on [−A, A], where μ = A·tanh(Θ_iᵀx/A)
/// and x is the window's coordinates, clipped to ±`state_limit`.
template <class T>
class TruncatedPolicy : public GaussianPolicy<T> {
 public:
  /// Actions are drawn by rejection. Throws std::invalid_argument if the deviation exceeds 10·A,
  /// where under 8% would be kept.
  TruncatedPolicy(const ModelShape<T>& shape, int radius, const T& deviation, T state_limit,
                  T action_limit, const GainLimits& limits = {});

  void centre(const Vector<T>& theta, const Window<T>& states, Columns<T>& actions) const override;
  void act(const Vector<T>& theta, const Window<T>& states, Noise& noise,
           Columns<T>& actions) const override;
  [[nodiscard]] Vector<T> weighted_score(const Vector<T>& theta, const Window<T>& states,
                                         const Matrix<T>& actions,
                                         const Vector<T>& weights) const override;

 private:
  T state_limit_;
  T action_limit_;
};

}  // namespace lemmata::cdcpg

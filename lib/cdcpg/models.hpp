#pragma once

#include "lemmata/cdcpg/lcq_coefficients.hpp"
#include "lemmata/cdcpg/network.hpp"

namespace lemmata::cdcpg {

/// The LCQ simulator. It clips the actions that it is given, so the policy stays Gaussian and its
/// score exact. With `dimension` above 1 each coordinate follows the scalar law, and costs add.
template <class T>
class LcqModel : public Model<T> {
 public:
  LcqModel(Graph graph, const Lcq<T>& lcq, Index dimension = 1);

  void start(int agent, Noise& noise, Columns<T>& states) const override;
  void drift(int agent, const Window<T>& states, const Window<T>& actions,
             Columns<T>& drifts) const override;
  [[nodiscard]] Vector<T> reward(int agent, const Window<T>& states,
                                 const Window<T>& actions) const override;

 protected:
  LcqModel(const Lcq<T>& lcq, ModelShape<T> shape);

 private:
  Lcq<T> lcq_;
};

/// A model that meets the paper's assumptions. LCQ's drift and reward each pass through
/// x ↦ limit·tanh(x/limit), the drift a coordinate at a time. Only the start is clipped, so the
/// transition is Gaussian.
template <class T>
class BoundedModel : public LcqModel<T> {
 public:
  BoundedModel(Graph graph, const Lcq<T>& lcq, Index dimension, const T& drift_limit,
               const T& reward_limit);

  void drift(int agent, const Window<T>& states, const Window<T>& actions,
             Columns<T>& drifts) const override;
  [[nodiscard]] Vector<T> reward(int agent, const Window<T>& states,
                                 const Window<T>& actions) const override;

 private:
  T drift_limit_;
};

}  // namespace lemmata::cdcpg

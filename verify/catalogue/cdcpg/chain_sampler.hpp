#pragma once

#include "lemmata/cdcpg/critic.hpp"
#include "lemmata/cdcpg/finite_chain.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::cdcpg {

/// The index that a uniform draw picks from a law.
template <class Law>
Index draw_from(const Law& law, Stream& stream) {
  double rest = stream.uniform();
  Index i = 0;
  for (; i + 1 < law.size() && rest >= law(i); ++i) rest -= law(i);
  return i;
}

/// A finite chain whose TD system is known exactly, and can be sampled as the critic samples it.
struct ChainSampler {
  Matrix<double> transition;
  Vector<double> law;
  Matrix<double> phi;  ///< One column a state.
  Vector<double> rewards;
  double gamma;

  [[nodiscard]] TdSystem<double> exact() const {
    return {population(transition, law, phi, gamma).m, phi * law.cwiseProduct(rewards)};
  }

  [[nodiscard]] TdSystem<double> sampled(Index count, Stream& stream) const {
    const FeatureInputs<double> blank{Matrix<double>(phi.rows(), count), Matrix<double>(0, count),
                                      Vector<double>::Zero(count)};
    Transitions<double> samples{blank, blank, Vector<double>(count)};
    for (Index k = 0; k < count; ++k) {
      const Index state = draw_from(law, stream);
      samples.now.plain.col(k) = phi.col(state);
      samples.next.plain.col(k) = phi.col(draw_from(transition.row(state), stream));
      samples.rewards(k) = rewards(state);
    }
    return td_system<double>({}, samples, gamma);
  }
};

}  // namespace lemmata::cdcpg

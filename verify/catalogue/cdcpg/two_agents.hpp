#pragma once

// Algorithm 1 where the critic can represent every value exactly and ‖G_η‖ is known exactly.

#include <string_view>

#include "lemmata/numeric/random.hpp"

namespace lemmata::cdcpg::two_agents {

inline constexpr std::string_view kDescription =
    "Algorithm 1 on LCQ with two agents, γ = ½, gains in [−1, 0] and η = 1/(4L_J). The quadratic "
    "critic, with its baseline, sees both agents, so there is no floor. G_η comes from the exact "
    "gradient.";

template <class T>
struct Run {
  T stationarity;          ///< The mean of ‖G_η‖²/n over the iterates.
  double least_sigma_min;  ///< Of any critic.
};

/// With M_s = M_g = `batch`, for double and Real.
template <class T>
Run<T> train(int iterations, int batch, const Stream& stream);

/// (J* − J₀)/(nηK)
double descent_term(double iterations);

}  // namespace lemmata::cdcpg::two_agents

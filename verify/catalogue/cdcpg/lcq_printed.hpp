#pragma once

// The numbers that the paper prints in Tables III and IV.

#include <array>

#include "lemmata/cdcpg/training.hpp"
#include "lemmata/reports/plot.hpp"

namespace lemmata::cdcpg {

struct PrintedReturn {
  double value;
  double deviation;

  [[nodiscard]] Point at(double x) const {
    return {x, value, value - deviation, value + deviation};
  }
};

struct PrintedMethod : PrintedReturn {
  const char* name;
  Learner learner;
  double gain;
  int iterations;  ///< To 90% of the reference's improvement.
};

inline constexpr std::array<PrintedMethod, 5> kTableThree{{
    {{-2.728, 0.018}, "CDCPG", Learner::kQuadratic, -0.345, 13},
    {{-2.725, 0.015}, "Centralized", Learner::kCentralized, -0.348, 25},
    {{-2.756, 0.042}, "Networked AC", Learner::kConsensus, -0.252, 55},
    {{-2.852, 0.029}, "MAAC", Learner::kAttention, -0.135, 113},
    {{-2.863, 0.025}, "IPG", Learner::kIndependent, -0.158, 133},
}};

struct PrintedAblation : PrintedReturn {
  int kappa;
  double lambda;
};

inline constexpr std::array<PrintedAblation, 4> kRadiusSweep{{{{-2.852, 0.040}, 0, 1e-4},
                                                              {{-2.778, 0.030}, 1, 1e-4},
                                                              {{-2.748, 0.025}, 2, 1e-4},
                                                              {{-2.732, 0.028}, 3, 1e-4}}};

inline constexpr std::array<PrintedAblation, 4> kShiftSweep{{{{-2.732, 0.018}, 3, 1e-6},
                                                             {{-2.730, 0.018}, 3, 1e-4},
                                                             {{-2.728, 0.018}, 3, 1e-2},
                                                             {{-2.978, 0.034}, 3, 1}}};

}  // namespace lemmata::cdcpg

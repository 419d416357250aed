#include "lemmata/stats/binomial.hpp"

#include <boost/math/special_functions/beta.hpp>

namespace lemmata {

Estimate binomial_interval(std::int64_t hits, std::int64_t trials, double error_level) {
  const auto k = static_cast<double>(hits);
  const auto misses = static_cast<double>(trials - hits);
  return {k / static_cast<double>(trials),
          hits == 0 ? 0 : boost::math::ibeta_inv(k, misses + 1, error_level / 2),
          hits == trials ? 1 : boost::math::ibetac_inv(k + 1, misses, error_level / 2)};
}

}  // namespace lemmata

#include "lemmata/catalogue/cdcpg/claims.hpp"

namespace lemmata::cdcpg {

std::vector<Claim> claims() {
  return {
      splitting_identity(), rff_error_rate(),   dimensional_obstruction(),
      sharp_obstruction(),  excitation_bound(),
  };
}

}  // namespace lemmata::cdcpg

#include "lemmata/catalogue/coopts/claims.hpp"

namespace lemmata::coopts {

std::vector<Claim> claims() {
  return {
      regret_in_episodes(),
      regret_in_agents(),
  };
}

}  // namespace lemmata::coopts

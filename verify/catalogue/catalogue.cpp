#include "lemmata/catalogue/catalogue.hpp"

#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/catalogue/theorems.hpp"

namespace lemmata {

std::vector<Claim> catalogue() {
  std::vector<Claim> all = cdcpg::claims();
  std::ranges::move(coopts::claims(), std::back_inserter(all));
  link_theorems(all);
  return all;
}

}  // namespace lemmata

#include "lemmata/catalogue/catalogue.hpp"

#include "lemmata/catalogue/cdcpg/claims.hpp"
#include "lemmata/catalogue/coopts/claims.hpp"
#include "lemmata/catalogue/theorems.hpp"

namespace lemmata {

std::vector<Claim> catalogue() {
  std::vector<Claim> all;
  const auto add = [&all](std::vector<Claim> claims, const Paper& paper) {
    for (Claim& claim : claims) all.emplace_back(std::move(claim)).paper = paper;
  };
  add(cdcpg::claims(),
      {"CDCPG",
       "Wang, Dai, Yu and Ren, “Scalable Policy Optimization for Networked Multi-Agent "
       "Reinforcement Learning with Continuous State-Action Spaces”, arXiv:2607.18554"});
  add(coopts::claims(),
      {"CoopTS",
       "Hsu, Wang, Pajic and Xu, “Randomized Exploration in Cooperative Multi-Agent "
       "Reinforcement Learning”, NeurIPS 2024, arXiv:2404.10728"});
  link_theorems(all);
  return all;
}

}  // namespace lemmata

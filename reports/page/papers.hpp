#pragma once

#include <array>
#include <string_view>

namespace lemmata::page {

/// How the page heads the claims whose ids start with `family/`.
struct Paper {
  std::string_view family;
  std::string_view name;
  std::string_view citation;
};

inline constexpr std::array kPapers{
    Paper{"cdcpg", "CDCPG",
          "Wang, Dai, Yu and Ren, “Scalable Policy Optimization for Networked Multi-Agent "
          "Reinforcement Learning with Continuous State-Action Spaces”, arXiv:2607.18554"},
    Paper{"coopts", "CoopTS",
          "Hsu, Wang, Pajic and Xu, “Randomized Exploration in Cooperative Multi-Agent "
          "Reinforcement Learning”, NeurIPS 2024, arXiv:2404.10728"}};

}  // namespace lemmata::page

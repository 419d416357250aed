#include "lemmata/data/critic_options.hpp"

#include <fmt/format.h>

#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/inputs/decimal.hpp"

namespace lemmata::data {
namespace {

constexpr std::uint64_t kMostCount = 1'000'000'000'000;

template <class Test>
Rational parse_exact(std::string_view what, std::string_view text, std::string_view rule,
                     const Test& allowed) {
  const std::optional<Rational> value = exact_decimal(text);
  if (value && allowed(*value)) return *value;
  throw BadInput(fmt::format("{} must be a number {}, not '{}'.", what, rule, text));
}

std::int64_t parse_count(std::string_view what, std::string_view text) {
  return static_cast<std::int64_t>(parse_unsigned(what, text, 1, kMostCount));
}

}  // namespace

std::vector<Option> CriticOptions::options() {
  using Text = const std::string&;
  using Value = const Rational&;
  return {
      {"features", "FILE", "The features, one sample a row (CSV, JSON Lines, .npy or -)",
       [this](Text text) { features = text; }, Option::Kind::kPath},
      {"next", "FILE", "The features one transition later", [this](Text text) { next = text; },
       Option::Kind::kPath},
      {"gamma", "G", "The discount factor",
       [this](Text text) {
         gamma = parse_exact("--gamma", text, "in [0, 1)",
                             [](Value x) { return x.sign() >= 0 && x < 1; });
       }},
      {"delta", "D", "The chance of a false certificate (0.05)",
       [this](Text text) {
         delta = parse_exact("--delta", text, "in (0, 1)",
                             [](Value x) { return x.sign() > 0 && x < 1; });
       }},
      {"bound", "L", "A bound on the norm of any feature vector (the longest row)",
       [this](Text text) {
         bound = parse_exact("--bound", text, "in (0, 1e100]",
                             [](Value x) { return x > 0 && x <= 1e100; });
       }},
      {"agents", "N", "Agents that share the chance of error (1)",
       [this](Text text) { agents = parse_count("--agents", text); }},
      {"iterations", "K", "Iterations that share it (1)",
       [this](Text text) { iterations = parse_count("--iterations", text); }},
      {"expect", "VERDICT", "The verdict that passes (holds)",
       [this](Text text) { expect = parse_word<Expect>("--expect value", text); }},
  };
}

void CriticOptions::validate() const {
  if (features.empty()) throw BadInput("a critic needs --features, a file with one sample a row.");
  if (next.empty()) throw BadInput("a critic needs --next, the features one transition later.");
  if (!gamma) throw BadInput("a critic needs --gamma, the discount factor.");
}

}  // namespace lemmata::data

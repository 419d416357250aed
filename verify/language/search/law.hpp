#pragma once

#include <optional>
#include <string_view>

#include "lemmata/language/evaluate/value.hpp"
#include "lemmata/language/syntax/tree.hpp"
#include "lemmata/language/terms/term.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::language {

/// A random variable with its parameters evaluated.
struct Law {
  using Domain = Variable::Domain;

  Domain domain;
  int count = 1;
  Value<double> a;
  Value<double> b;

  /// The random part of a draw: a standard variate, or the number of an outcome.
  [[nodiscard]] double variate(Stream& stream) const;

  /// A variate with at most this chance beyond it. None if the law has only some outcomes.
  [[nodiscard]] std::optional<double> tail_variate(double chance, bool upper) const;

  /// The least chance that one of its outcomes has, if it has only some.
  [[nodiscard]] double rarest() const;

  /// Whether its outcomes, if it has only some, have these chances, and rounding has lost none.
  [[nodiscard]] bool has_chances(const Value<Term>& exact) const;

  /// What is wrong with the parameters, if anything.
  [[nodiscard]] std::string_view mistake() const;
};

/// The draw that a variate gives, under a law with the parameters a and b.
template <class S>
S drawn(Law::Domain domain, const Value<S>& a, const Value<S>& b, double variate) {
  using Domain = Law::Domain;
  if (domain == Domain::kDiscrete) return a.entries[static_cast<std::size_t>(variate)];
  S z;
  if constexpr (std::same_as<S, Term>) {
    z = Term(Rational(variate));
  } else {
    z = variate;
  }
  if (domain == Domain::kNormal) return a(0, 0) + b(0, 0) * z;
  if (domain == Domain::kUniform) return a(0, 0) + (b(0, 0) - a(0, 0)) * z;
  return domain == Domain::kExponential ? z / a(0, 0) : z;
}

}  // namespace lemmata::language

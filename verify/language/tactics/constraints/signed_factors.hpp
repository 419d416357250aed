#pragma once

#include "lemmata/language/core/terms/normal_form.hpp"
#include "lemmata/language/tactics/constraints/irreducible.hpp"
#include "lemmata/language/tactics/tactic.hpp"

namespace lemmata::language {

/// A wanted term as known·rest, where `known` plainly has the wanted sign.
struct SignedFactors {
  Term known;
  Term rest;

  [[nodiscard]] bool has_wrong_sign() const { return rest->is_closed() && rest->span.high < 0; }
  /// `next` gets the goal that wants that sign of the rest.
  [[nodiscard]] Tactic leaving_the_rest_to(Tactic next) const;
};

/// Factors the terms that are polynomials in form, and remembers what it found.
class FactorSigns {
 public:
  explicit FactorSigns(const Box& box) : normal_(box) {}

  /// The normal form of a polynomial if that is the shorter, and else the term itself. It has x²
  /// for x·(x·…), whose enclosure is tighter.
  Term plain_form(Term term);

  /// None unless a factor's sign follows from an enclosure or from one given fact, or the term has
  /// a plainer form.
  std::optional<SignedFactors> split(ProofSearch& search, const Goal& goal);

 private:
  NormalForm normal_;
  std::map<Term, Term> plain_;
  std::map<Term, Irreducibles> irreducibles_;
};

/// For a wanted term whose normal form is a constant multiple of given fact k's.
Tactic by_exact_multiple(int k);

}  // namespace lemmata::language

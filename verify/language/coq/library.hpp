#pragma once

#include <map>
#include <string>
#include <vector>

#include "lemmata/language/coq/expression.hpp"
#include "lemmata/language/kernel/theorem.hpp"
#include "lemmata/language/tactics/search.hpp"

namespace lemmata::language::coq {

/// The first three are those of Sign.
enum class SignCondition { kNonNegative, kPositive, kZero, kNonZero };

struct Assertion {
  Term term;
  SignCondition relation = SignCondition::kNonNegative;

  bool operator==(const Assertion&) const = default;
};

inline Assertion assertion_of(const Fact& fact) {
  return {fact.term, static_cast<SignCondition>(fact.sign)};
}

std::string proposition(const Expression& expression, SignCondition relation);

/// Where the prover's search fails.
inline constexpr const char* kNoProof =
    "the prover finds no proof among the steps that have a script, which leave out limits and "
    "Taylor models";

/// Assertions that all hold just when `term` is not 0.
std::vector<Assertion> factors_apart(Term term);

/// What holds wherever `term` is defined. The branches of an `if` say nothing.
std::vector<Assertion> domain_conditions(Term term);

/// That `x` is on the inner side of this end of the range, which has one.
std::string bound_text(const Range& range, bool upper, const Expression& x);

/// For all values of the variables in the box, the hypotheses imply a conclusion.
struct Lemma {
  std::string name;
  std::vector<int> variables;
  Box box;
  std::vector<Assertion> hypotheses;
};

/// The lemmas of one file, each written once and before its first use.
class Library {
 public:
  /// `work` is for the search for each side condition that Coq needs and the kernel did not.
  Library(const Theorem& theorem, Work work);

  /// The theorem's goals and their proofs, but for those with a step that has no script.
  [[nodiscard]] const std::vector<Theorem::Lemma>& certificate() const { return certificate_; }

  /// The kernel's goals speak only of points where their terms are defined. So the lemma has those
  /// domain conditions as hypotheses that its script turns out to need. Without a `proof` the
  /// prover is asked for one; if it has none either, the result is null.
  const Lemma* lemma_of(const Goal& goal, ProofTree proof = nullptr);

  /// By these steps, each on the first premise of the one before. The prover does the rest.
  const Lemma& lemma_by(const Goal& goal, const std::vector<Step>& steps);

  /// That the kernel's derivative is the slope in variable i.
  const Lemma& slope_of(Term term, int i);
  const Lemma& continuity_of(Term term, int i);

  [[nodiscard]] const std::string& text() const { return text_; }

  /// The file gets only so large.
  void check_size(std::size_t pending) const;

 private:
  const Lemma& add(const std::string& key, Lemma lemma, const std::vector<std::string>& names,
                   const std::string& conclusion, const std::string& script);
  const Lemma& smoothness(const std::string& conclusion, Variables uses,
                          const std::vector<Assertion>& conditions, const std::string& tactic);

  SearchSettings settings_;
  std::vector<Theorem::Lemma> certificate_;
  std::map<std::string, Lemma> lemmas_;
  std::string text_;
  int searches_ = 0;  ///< Those in progress, one inside another.
};

}  // namespace lemmata::language::coq

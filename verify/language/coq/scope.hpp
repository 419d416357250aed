#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "lemmata/language/coq/library.hpp"

namespace lemmata::language::coq {

/// A proof being written.
struct Draft {
  std::string script;
  std::vector<std::pair<std::string, Assertion>> hypotheses;  ///< By name, after the box's.
  int names = 0;
};

/// What Coq's context holds at a place in a script. Functions that return a string write whatever
/// script is needed, and return the name of the hypothesis.
class Scope {
 public:
  Scope(Library& library, Draft& draft, Box box)
      : library_(&library), draft_(&draft), box_(std::move(box)) {}

  [[nodiscard]] Library& library() const { return *library_; }
  [[nodiscard]] Draft& draft() const { return *draft_; }
  [[nodiscard]] const Box& box() const { return box_; }

  /// Writes one sentence.
  void say(const std::string& sentence) const;
  [[nodiscard]] std::string fresh(std::string_view stem = "H") const;
  std::string state(const std::string& proposition, const std::string& tactic);
  /// Proves the present goal by `body`, in a scope of its own.
  void block(const std::function<void(Scope&)>& body) const;

  /// Bounds are the hypotheses from which lra or interval finds the ranges of the variables.
  void add_bound(const std::string& name, const std::string& text = "");
  /// The tactic, with nothing in sight but the bounds and `others`.
  [[nodiscard]] std::string from_bounds(const std::string& tactic,
                                        const std::vector<std::string>& others = {}) const;
  /// Gives variable i a range, which must follow from the bounds.
  void set_range(int i, const Range& range);
  /// From here on the name of variable i is free for a new one.
  void retire(int i) const;
  /// Forgets what is known about variable i.
  void forget(int i);

  /// Takes the goal's given facts as hypotheses, and its domain conditions as possible ones.
  void suppose(const Goal& goal);
  /// A fact that the context has, and that side conditions may be proved from.
  void add_given(const std::string& name, const Fact& fact);
  void remember(const std::string& name, const Assertion& assertion);
  /// Rewrites the context and the goal by equations that amount to the substitution.
  void substitute(const std::vector<std::string>& equations, const Substitution& substitution);

  /// Whether the context has it, or may have it as a hypothesis.
  [[nodiscard]] bool has(const Assertion& assertion) const;
  /// From the context, from an enclosure, or from a new lemma.
  std::string need(const Assertion& assertion);
  std::string need(const Expression& expression, SignCondition relation);
  /// The lemma's conclusion, with the substitution for its variables.
  std::string use(const Lemma& lemma, const Substitution& substitution = {});

 private:
  struct Known {
    std::string name;
    Assertion stated;
    Expression now;  ///< The stated term, after any substitution.
    bool is_given = false;
    bool is_offered = false;  ///< It becomes a hypothesis of the lemma if it is used.
  };

  [[nodiscard]] const Known* find(const Assertion& assertion) const;
  std::string recall(Known known, const Assertion& assertion);
  std::string need_apart(Term term);
  std::optional<std::string> from_certificate(const Fact& fact);
  std::optional<std::string> by_search(const Fact& fact);
  std::string bound_proof(const Range& range, int i, bool upper, const Expression& x) const;

  Library* library_;
  Draft* draft_;
  Box box_;
  std::vector<std::string> bounds_;
  std::vector<Known> known_;
  std::map<std::string, std::string> names_;  ///< Of propositions in the context.
  int depth_ = 1;
};

// steps.cpp

std::string text_of(const Fact& fact);

/// Proves the goal that `scope` was opened for, as the kernel's step does.
void follow(Scope& scope, const Goal& goal, const Inference& inference);

/// The goal of a kernel step, and the lemmas of its premises.
struct StepScript {
  Scope& scope;
  const Goal& goal;
  const std::vector<Goal>& premises;
  const std::vector<ProofTree>& proofs;  ///< The prover is asked for any that is null.

  std::string use(Scope& where, int premise, const Substitution& substitution = {}) const;
};

// instance.cpp

void write_step(const StepScript& script, const rule::Instance& step);

// slopes.cpp

void write_step(const StepScript& script, const rule::Monotonicity& step);
void write_step(const StepScript& script, const rule::RiseFromEnd& step);
void write_step(const StepScript& script, const rule::MinimumOnLine& step);
void write_step(const StepScript& script, const rule::ConvexMinimum& step);
/// What the kernel shows by a Taylor form of this order.
std::string by_taylor(Scope& scope, const Assertion& assertion, int order);

// signs.cpp

/// Whether an enclosure over the box shows it, wherever the term is defined.
bool is_plain(const Box& box, const Assertion& assertion);
/// The assertion is plain.
std::string enclose(Scope& scope, const Assertion& assertion);
/// From the signs of the term's arguments, if they are known or plain and give it.
std::optional<std::string> by_signs(Scope& scope, const Assertion& assertion);

// intervals.cpp

/// How often in a row the interval tactic may halve a box, at the least.
inline constexpr int kMostHalvings = 8;

/// By the interval tactic. If `order` is above 0 it halves the box, and in one variable it has
/// Taylor models of that order.
std::string by_interval(Scope& scope, const Assertion& assertion, int order);

// equations.cpp

/// That left = right, where `middle` rewrites `left`, and `tactic` shows that to be `right`.
std::string equation(Scope& scope, const Expression& left, const Rewritten& middle,
                     const Expression& right, const std::string& tactic);
/// That the expression equals its value, as that is written.
Rewritten settle(Scope& scope, const Expression& expression);

// identity.cpp

/// That two expressions with the same normal form are equal.
std::string identity(Scope& scope, const Expression& left, const Expression& right);

}  // namespace lemmata::language::coq

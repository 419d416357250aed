#include "lemmata/language/tactics/induction/running_values.hpp"

#include <set>

namespace lemmata::language {
namespace {

constexpr std::size_t kMostRunningValues = 10;
constexpr int kMostRunningVisits = 400;

/// The index of a fold or an element, or the exponent of a power.
Term running_index(Term part) {
  const std::optional<Indexed> indexed = as_indexed(part);
  return indexed ? indexed->index : part->args[1];
}

class RunningValues {
 public:
  RunningValues(const Induction& induction, bool powers)
      : induction_(induction),
        algebra_(induction.algebra()),
        k_(induction.counter()),
        powers_(powers),
        unfolding_(induction.problem(), algebra_, induction.box(), k_, {}) {}

  std::vector<Term> of(Term invariant) && {
    for (std::set<Term> before{0}; before != kept_;) {
      before = kept_;
      visit(invariant);
      for (const Term value : before) visit(shifted(value, 1));
    }
    return {kept_.begin(), kept_.end()};
  }

 private:
  [[nodiscard]] Term shifted(Term term, int by) const { return algebra_.at(term, k_, k_ + by); }

  /// The constant term of its index, if that rises by 1 with the counter.
  [[nodiscard]] std::optional<int> offset_of(Term part) const {
    const Term index = running_index(part);
    if (algebra_.distance(shifted(index, 1), index) != 1) return std::nullopt;
    return algebra_.distance(at_point(index, std::vector<Term>(induction_.box().size(), 0)), 0);
  }

  /// How many steps `part` is ahead of `other`, if they are one quantity.
  [[nodiscard]] std::optional<int> lead(Term part, Term other) const {
    const std::optional<int> d = algebra_.distance(running_index(part), running_index(other));
    return d && shifted(other, *d) == part ? d : std::nullopt;
  }

  void visit(Term term) {
    for (const Term part : running_parts(induction_, term, k_, powers_)) {
      if (++visits_ > kMostRunningVisits || kept_.size() > kMostRunningValues)
        throw Unevaluable("it has too many sums and sequences");
      if (const std::optional<Indexed> indexed = as_indexed(part)) {
        visit_indexed(part, *indexed);
      } else {
        keep_lowest(shifted(part, -std::max(offset_of(part).value_or(0), 0)));
      }
    }
  }

  void visit_indexed(Term part, const Indexed& indexed) {
    const std::optional<int> offset = offset_of(part);
    if (!offset) throw Unevaluable("an index does not rise by 1 with the count");
    const bool is_fold = indexed.kind == Indexed::Kind::kFold;
    const bool is_explicit =
        is_fold ? algebra_.distance(indexed.index, indexed.from).has_value()
                : induction_.problem().definitions[indexed.source].rules.size() == 1;
    if (is_explicit || *offset > 0 || (is_fold && !keep_lowest(part))) {
      visit(unfolding_.recurrence(indexed));
    } else {
      kept_.insert(part);
    }
  }

  /// False if an earlier value of it is kept.
  bool keep_lowest(Term part) {
    if (std::ranges::any_of(kept_, [&](Term other) { return lead(part, other) > 0; })) return false;
    std::erase_if(kept_, [&](Term other) { return lead(other, part) > 0; });
    kept_.insert(part);
    return true;
  }

  const Induction& induction_;
  const IndexAlgebra& algebra_;
  Term k_;
  bool powers_;
  Unfolding unfolding_;
  std::set<Term> kept_;
  int visits_ = 0;
};

}  // namespace

std::vector<Term> running_parts(const Induction& induction, Term term, Term variable, bool powers) {
  std::vector<Term> parts;
  std::set<Term> seen;
  const auto moves = [variable](Term part) { return (part->uses & variable->uses) != 0; };
  const std::function<void(Term)> visit = [&](Term part) {
    if (!part || !moves(part) || !seen.insert(part).second) return;
    if (const std::optional<Indexed> indexed = as_indexed(part)) {
      if (indexed->kind != Indexed::Kind::kEntry && moves(indexed->index)) parts.push_back(part);
    } else if (powers && part->op == Op::kPow && !moves(part->args[0]) &&
               induction.algebra().is_index(part->args[1])) {
      parts.push_back(part);
    } else {
      std::ranges::for_each(part->args, visit);
    }
  };
  visit(term);
  return parts;
}

std::vector<Term> running_values(const Induction& induction, Term invariant, bool powers) {
  return RunningValues(induction, powers).of(invariant);
}

std::vector<int> induction_counts(const Induction& induction) {
  std::vector<int> counts;
  for (int i = induction.problem().size() - 1; i >= 0; --i) {
    const Variable& declared = induction.problem().variables[i];
    if (declared.is_integer() && declared.low.at &&
        !running_parts(induction, induction.claim(), variable(i), true).empty()) {
      counts.push_back(i);
    }
  }
  return counts;
}

}  // namespace lemmata::language

#include "lemmata/language/coq/scope.hpp"

#include <fmt/format.h>

namespace lemmata::language::coq {
namespace {

bool implies(SignCondition known, SignCondition wanted) {
  if (known == SignCondition::kPositive) return wanted != SignCondition::kZero;
  return known == wanted ||
         (known == SignCondition::kZero && wanted == SignCondition::kNonNegative);
}

}  // namespace

void Scope::say(const std::string& sentence) const {
  library_->check_size(draft_->script.size());
  draft_->script += fmt::format("{:{}}{}.\n", "", 2 * depth_, sentence);
}

std::string Scope::fresh(std::string_view stem) const {
  return fmt::format("{}{}", stem, ++draft_->names);
}

std::string Scope::state(const std::string& proposition, const std::string& tactic) {
  const auto [entry, is_new] = names_.try_emplace(proposition);
  if (!is_new) return entry->second;
  entry->second = fresh();
  say(fmt::format("assert ({} : {}) by ({})", entry->second, proposition, tactic));
  return entry->second;
}

void Scope::block(const std::function<void(Scope&)>& body) const {
  const std::string margin(2 * static_cast<std::size_t>(depth_), ' ');
  Scope inner = *this;
  ++inner.depth_;
  draft_->script += margin + "{\n";
  body(inner);
  draft_->script += margin + "}\n";
}

void Scope::add_bound(const std::string& name, const std::string& text) {
  if (std::ranges::find(bounds_, name) == bounds_.end()) bounds_.push_back(name);
  if (!text.empty()) names_[text] = name;
}

std::string Scope::from_bounds(const std::string& tactic,
                               const std::vector<std::string>& others) const {
  std::vector<std::string> kept = bounds_;
  kept.insert(kept.end(), others.begin(), others.end());
  return fmt::format("clear{}{}; {}", kept.empty() ? "" : " - ", fmt::join(kept, " "), tactic);
}

void Scope::set_range(int i, const Range& range) {
  if (i >= std::ssize(box_)) box_.resize(i + 1);
  box_[i] = range;
  for (const bool upper : {false, true}) {
    if (range.end(upper).at)
      add_bound(state(bound_text(range, upper, written(variable(i))), from_bounds("lra")));
  }
}

void Scope::retire(int i) const {
  say(fmt::format("rename {} into {}", variable_name(i), fresh("old")));
}

void Scope::forget(int i) {
  std::erase_if(known_, [i](const Known& known) {
    return known.now->value->depends_on(i) || known.stated.term->depends_on(i);
  });
  std::erase_if(names_, [i](const auto& entry) {
    return entry.first.find(variable_name(i)) != std::string::npos;
  });
}

void Scope::suppose(const Goal& goal) {
  std::vector<Term> terms{goal.wanted.term};
  for (const Fact& fact : goal.given) {
    add_given(draft_->hypotheses.emplace_back(fresh("given"), assertion_of(fact)).first, fact);
    terms.push_back(fact.term);
  }
  for (const Term term : terms) {
    for (const Assertion& condition : domain_conditions(term)) {
      if (condition.term->is_closed() || has(condition)) continue;
      known_.push_back({fresh("defined"), condition, written(condition.term), false, true});
    }
  }
}

void Scope::add_given(const std::string& name, const Fact& fact) {
  known_.push_back({name, assertion_of(fact), written(fact.term), true});
}

void Scope::remember(const std::string& name, const Assertion& assertion) {
  known_.push_back({name, assertion, written(assertion.term)});
}

void Scope::substitute(const std::vector<std::string>& equations,
                       const Substitution& substitution) {
  for (const std::string& equation : equations) {
    say(fmt::format("try rewrite {0} in *; clear {0}", equation));
  }
  std::erase_if(names_, [](const auto& entry) { return !entry.second.starts_with("whole"); });
  for (Known& known : known_) known.now = written(known.stated.term, substitution);
}

const Scope::Known* Scope::find(const Assertion& assertion) const {
  const Known* best = nullptr;
  for (const Known& known : known_) {
    if (known.now->value != assertion.term || !implies(known.stated.relation, assertion.relation))
      continue;
    if (best == nullptr || !known.is_offered) best = &known;
  }
  return best;
}

bool Scope::has(const Assertion& assertion) const { return find(assertion) != nullptr; }

std::string Scope::recall(Known known, const Assertion& assertion) {
  const std::pair hypothesis(known.name, known.stated);
  if (known.is_offered && std::ranges::count(draft_->hypotheses, hypothesis) == 0)
    draft_->hypotheses.push_back(hypothesis);
  const std::string wanted = proposition(written(assertion.term), assertion.relation);
  if (wanted == proposition(known.now, known.stated.relation)) return known.name;
  const std::string same = settle(*this, known.now).proof;
  return state(wanted, fmt::format("clear - {} {}; unfold apart in *; lra", known.name, same));
}

std::string Scope::need(const Assertion& assertion) {
  const auto [term, relation] = assertion;
  const std::string wanted = proposition(written(term), relation);
  if (const auto found = names_.find(wanted); found != names_.end()) return found->second;
  if (const Known* known = find(assertion)) return recall(*known, assertion);
  if (term->value) return state(wanted, "clear; unfold apart; lra");
  if (relation == SignCondition::kNonZero) return need_apart(term);
  if (relation == SignCondition::kZero) return identity(*this, written(term), number(0));
  if (relation == SignCondition::kPositive && has({term, SignCondition::kNonZero}) &&
      (has({term}) || is_plain(box_, {term}))) {
    const std::string apart = need({term, SignCondition::kNonZero});
    return state(wanted, fmt::format("clear - {} {}; unfold apart in *; lra", apart, need({term})));
  }
  if (is_plain(box_, assertion)) return enclose(*this, assertion);
  std::optional<std::string> name = by_signs(*this, assertion);
  if (!name) name = from_certificate({term, static_cast<Sign>(relation)});
  if (!name) name = by_search({term, static_cast<Sign>(relation)});
  if (!name) throw NotExportable(kNoProof);
  return *name;
}

std::string Scope::need(const Expression& expression, SignCondition relation) {
  const std::string wanted = proposition(expression, relation);
  if (const auto found = names_.find(wanted); found != names_.end()) return found->second;
  std::string name = need({expression->value, relation});
  const std::string same = settle(*this, expression).proof;
  if (same.empty()) return name;
  return state(wanted, fmt::format("clear - {} {}; unfold apart in *; lra", name, same));
}

std::string Scope::need_apart(Term term) {
  const std::string wanted = proposition(written(term), SignCondition::kNonZero);
  const auto from = [&](const std::string& name) {
    return state(wanted, fmt::format("clear - {}; unfold apart; lra", name));
  };
  const auto& [a, b, c] = term->args;
  if (term->op == Op::kMul || term->op == Op::kDiv || term->op == Op::kNeg ||
      term->op == fn::kAbs || (term->op == Op::kPow && b->is_integer())) {
    const std::string first = need({a, SignCondition::kNonZero});
    const bool is_binary = term->op == Op::kMul || term->op == Op::kDiv;
    return state(wanted, fmt::format("clear - {} {}; nonzero", first,
                                     is_binary ? need({b, SignCondition::kNonZero}) : ""));
  }
  for (const Term side : {term, negative(term)}) {
    const Assertion positive{side, SignCondition::kPositive};
    if (has(positive) || is_plain(box_, positive)) return from(need(positive));
    if (const std::optional<std::string> name = by_signs(*this, positive)) return from(*name);
  }
  for (const Term side : {term, negative(term)}) {
    if (const auto name = by_search({side, Sign::kPositive})) return from(*name);
  }
  throw NotExportable(kNoProof);
}

std::optional<std::string> Scope::from_certificate(const Fact& fact) {
  const auto is_known = [this](const Fact& given) { return has(assertion_of(given)); };
  const auto same_range = [](const Range& a, const Range& b) {
    return a.low == b.low && a.high == b.high && a.integer == b.integer;
  };
  for (const auto& [goal, proof] : library_->certificate()) {
    if (assertion_of(goal.wanted) != assertion_of(fact) ||
        !std::ranges::equal(goal.box, box_, same_range) ||
        !std::ranges::all_of(goal.given, is_known))
      continue;
    std::string name = use(*library_->lemma_of(goal, proof));
    remember(name, assertion_of(fact));
    return name;
  }
  return std::nullopt;
}

std::optional<std::string> Scope::by_search(const Fact& fact) {
  Goal goal{box_, {}, fact};
  for (const bool offered : {false, true}) {
    const std::size_t before = goal.given.size();
    for (const Known& known : known_) {
      if ((offered ? known.is_offered : known.is_given) && !known.now->value->is_closed() &&
          known.stated.relation != SignCondition::kNonZero)
        goal.given.push_back({known.now->value, static_cast<Sign>(known.stated.relation)});
    }
    if (offered && goal.given.size() == before) break;
    if (const Lemma* lemma = library_->lemma_of(goal)) {
      std::string name = use(*lemma);
      remember(name, assertion_of(fact));
      return name;
    }
  }
  return std::nullopt;
}

std::string Scope::bound_proof(const Range& range, int i, bool upper, const Expression& x) const {
  const auto found = names_.find(bound_text(range, upper, x));
  if (found != names_.end()) return found->second;
  if (!range.integer || x->value->is_closed()) return fmt::format("ltac:({})", from_bounds("lra"));
  const Expression cut = written(range.end(upper).at - (upper ? 0 : 1));
  const std::string round =
      fmt::format("destruct (integer_gap _ {} whole{}); lra", cut->operand(), i);
  return fmt::format("ltac:({})", from_bounds(round));
}

std::string Scope::use(const Lemma& lemma, const Substitution& substitution) {
  std::vector<std::string> words{lemma.name};
  for (const int i : lemma.variables)
    words.push_back(written(variable(i), substitution)->operand());
  for (const int i : lemma.variables) {
    const Expression x = written(variable(i), substitution);
    if (lemma.box[i].integer) {
      words.push_back(x->value->is_closed() ? "(ex_intro _ _ eq_refl)" : fmt::format("whole{}", i));
    }
    for (const bool upper : {false, true}) {
      if (lemma.box[i].end(upper).at) words.push_back(bound_proof(lemma.box[i], i, upper, x));
    }
  }
  for (const Assertion& hypothesis : lemma.hypotheses) {
    words.push_back(need(written(hypothesis.term, substitution), hypothesis.relation));
  }
  std::string name = fresh();
  say(fmt::format("pose proof ({}) as {}", fmt::join(words, " "), name));
  return name;
}

}  // namespace lemmata::language::coq

#include "lemmata/language/coq/library.hpp"

#include <set>
#include <span>

#include <fmt/format.h>

#include "lemmata/language/coq/scope.hpp"
#include "lemmata/language/core/terms/calculus.hpp"

namespace lemmata::language::coq {
namespace {

constexpr std::size_t kMostLemmas = 3000;
constexpr std::size_t kMostBytes = 4'000'000;
/// With more, a proof by the steps that have a script would be too long as well.
constexpr std::size_t kMostModelledBoxes = 2000;
constexpr int kMostSearches = 24;

void append(std::vector<Assertion>& all, const std::vector<Assertion>& more) {
  for (const Assertion& assertion : more) {
    if (!assertion.term->value && std::ranges::find(all, assertion) == all.end())
      all.push_back(assertion);
  }
}

/// Of the outermost operation alone.
std::vector<Assertion> domain_of(Term term) {
  const auto& [a, b, c] = term->args;
  const Op op = term->op;
  if (op == fn::kSqrt) return {{a}};
  if (op == fn::kLog) return {{a, SignCondition::kPositive}};
  if (op == fn::kSign) return factors_apart(a);
  if (op == fn::kAsin || op == fn::kAcos) return {{1 - pow(a, 2)}};
  if (op == fn::kTan) return factors_apart(make(fn::kCos, a));
  if (op == Op::kDiv) return factors_apart(b);
  if (op != Op::kPow) return {};
  if (b->value && *b->value < 0) return factors_apart(term);
  return b->is_integer() ? std::vector<Assertion>() : std::vector<Assertion>{{a}};
}

/// What the prelude's tactics ask of the parts that depend on variable i: that they are defined,
/// and for a slope, away from the ends of their domains.
std::vector<Assertion> smoothness_conditions(Term term, int i, bool for_slope) {
  std::vector<Assertion> conditions = domain_conditions(term);
  for (const Term part : subterms(term)) {
    if (!part->depends_on(i)) continue;
    const auto& [a, b, c] = part->args;
    if (part->op >= Op::kMin || part->op == fn::kFloor)
      throw NotExportable(fmt::format("its proof takes the slope of '{}'", spelling(part->op)));
    const bool is_root = part->op == fn::kSqrt || (part->op == Op::kPow && !b->is_integer());
    if (is_root && (for_slope || (b && !b->value)))
      append(conditions, {{a, SignCondition::kPositive}});
    if ((part->op == fn::kAsin && for_slope) || part->op == fn::kAcos)
      append(conditions, {{1 - pow(a, 2), SignCondition::kPositive}});
  }
  return conditions;
}

std::vector<int> members(Variables variables) {
  std::vector<int> indices;
  for (int i = 0; i < kMostVariables; ++i) {
    if ((variables & only(i)) != 0) indices.push_back(i);
  }
  return indices;
}

/// The hypotheses of the lemma's box, each with its name.
std::vector<std::pair<std::string, std::string>> bounds_of(const Lemma& lemma) {
  std::vector<std::pair<std::string, std::string>> bounds;
  for (const int i : lemma.variables) {
    const Range& range = lemma.box[i];
    if (range.integer)
      bounds.emplace_back(fmt::format("whole{}", i), "integer " + variable_name(i));
    for (const bool upper : {false, true}) {
      if (!range.end(upper).at) continue;
      bounds.emplace_back(fmt::format("{}{}", upper ? "high" : "low", i),
                          bound_text(range, upper, written(variable(i))));
    }
  }
  return bounds;
}

Goal as_root(Goal goal) {
  for (int i = 0; i < std::ssize(goal.box); ++i) goal.box[i].original = variable(i);
  return goal;
}

ProofTree chain_of(const Goal& goal, std::span<const Step> steps) {
  if (steps.empty()) return nullptr;
  const Premises premises = premises_of(goal, steps.front());
  if (!premises) throw NotExportable(kNoProof);
  std::vector<ProofTree> proofs(premises->size());
  proofs.front() = chain_of(premises->front(), steps.subspan(1));
  return infer(steps.front(), std::move(proofs));
}

/// Halves a short range of whole exponents, whose powers are best taken one at a time.
ProofTree by_exponents(const Goal& goal) {
  constexpr double kMostExponents = 128;
  for (const Term part : subterms(goal.wanted.term)) {
    if (part->op != Op::kPow) continue;
    for (const int i : free_variables(part->args[1]->uses, goal.box)) {
      const Span span = goal.box[i].span();
      if (!goal.box[i].integer || !(span.width() < kMostExponents)) continue;
      const Term cut{Rational(std::floor(span.midpoint()))};
      return infer(rule::Split{i, cut}, {nullptr, nullptr});
    }
  }
  return nullptr;
}

std::string key_of(const Lemma& lemma, const Fact& wanted) {
  std::string key = fmt::format("{} {}", wanted.term->id, static_cast<int>(wanted.sign));
  for (const auto& bound : bounds_of(lemma)) key += ", " + bound.second;
  for (const Assertion& given : lemma.hypotheses)
    key += fmt::format(", {} {}", given.term->id, static_cast<int>(given.relation));
  return key;
}

/// A limit at infinity, or a tree of Taylor models.
bool lacks_script(const Goal& goal, const Step& step) {
  if (std::holds_alternative<rule::Subdivision>(step)) return true;
  const auto* rise = std::get_if<rule::RiseFromEnd>(&step);
  return rise != nullptr && !goal.box[rise->variable].end(rise->upper).at;
}

bool has_script(const Goal& goal, const Inference& inference, std::set<const Inference*>& seen) {
  if (lacks_script(goal, inference.step)) return false;
  if (inference.premises.empty() || !seen.insert(&inference).second) return true;
  const std::vector<Goal> premises = *premises_of(goal, inference.step);
  for (std::size_t k = 0; k < premises.size(); ++k) {
    if (!has_script(premises[k], *inference.premises[k], seen)) return false;
  }
  return true;
}

std::size_t modelled_boxes(const Inference& inference, std::set<const Inference*>& seen) {
  if (!seen.insert(&inference).second) return 0;
  const auto* subdivision = std::get_if<rule::Subdivision>(&inference.step);
  std::size_t boxes = subdivision != nullptr ? subdivision->tree->nodes.size() : 0;
  for (const ProofTree& premise : inference.premises) boxes += modelled_boxes(*premise, seen);
  return boxes;
}

}  // namespace

Library::Library(const Theorem& theorem, Work work)
    : settings_{.work = work, .avoids = lacks_script} {
  std::size_t boxes = 0;
  std::set<const Inference*> counted;
  for (const Theorem::Lemma& lemma : theorem.certificate())
    boxes += modelled_boxes(*lemma.proof, counted);
  if (boxes > kMostModelledBoxes)
    throw NotExportable(fmt::format("its proof takes Taylor models on {} boxes", boxes));
  // Plain enclosures that took the whole budget to replace them would be too many to write.
  if (boxes > 0) settings_.work /= 8;
  for (const Theorem::Lemma& lemma : theorem.certificate()) {
    std::set<const Inference*> seen;
    if (has_script(lemma.goal, *lemma.proof, seen)) certificate_.push_back(lemma);
  }
}

std::string proposition(const Expression& expression, SignCondition relation) {
  if (relation == SignCondition::kNonZero) return "apart " + expression->operand();
  if (relation == SignCondition::kZero) return expression->text + " = 0";
  return (relation == SignCondition::kPositive ? "0 < " : "0 <= ") + expression->text;
}

std::vector<Assertion> factors_apart(Term term) {
  const auto& [a, b, c] = term->args;
  if (term->op == Op::kMul) {
    std::vector<Assertion> both = factors_apart(a);
    append(both, factors_apart(b));
    return both;
  }
  const bool is_power = term->op == Op::kPow && b->value;
  if (term->op == fn::kSqrt || (is_power && !b->is_integer()))
    return {{a, SignCondition::kPositive}};
  if (is_power || term->op == Op::kNeg || term->op == fn::kAbs) return factors_apart(a);
  return {{term, SignCondition::kNonZero}};
}

std::vector<Assertion> domain_conditions(Term term) {
  std::vector<Assertion> conditions;
  std::set<Term> seen;
  const std::function<void(Term)> visit = [&](Term part) {
    if (!part || !seen.insert(part).second) return;
    visit(part->args[0]);
    if (part->op < Op::kAnd) visit(part->args[1]);
    append(conditions, domain_of(part));
  };
  visit(term);
  return conditions;
}

std::string bound_text(const Range& range, bool upper, const Expression& x) {
  const End& end = range.end(upper);
  const std::string at = written(end.at)->text;
  return fmt::format("{} {} {}", upper ? x->text : at, end.open ? "<" : "<=", upper ? at : x->text);
}

const Lemma* Library::lemma_of(const Goal& goal, ProofTree proof) {
  Lemma lemma{.variables = members(goal.uses()), .box = goal.box};
  for (const Fact& fact : goal.given) lemma.hypotheses.push_back(assertion_of(fact));
  const std::string key = key_of(lemma, goal.wanted);
  if (const auto found = lemmas_.find(key); found != lemmas_.end()) return &found->second;

  if (!proof) proof = by_exponents(goal);
  const int outer_searches = searches_;
  if (!proof && searches_++ < kMostSearches) proof = search_proof(as_root(goal), settings_).proof;
  Draft draft;
  if (proof) {
    Scope scope(*this, draft, goal.box);
    for (const auto& [name, text] : bounds_of(lemma)) scope.add_bound(name, text);
    scope.suppose(goal);
    follow(scope, goal, *proof);
  }
  searches_ = outer_searches;
  if (!proof) return nullptr;
  std::vector<std::string> names;
  lemma.hypotheses.clear();
  for (const auto& [name, assertion] : draft.hypotheses) {
    names.push_back(name);
    lemma.hypotheses.push_back(assertion);
  }
  return &add(key, std::move(lemma), names,
              proposition(written(goal.wanted.term), assertion_of(goal.wanted).relation),
              draft.script);
}

const Lemma& Library::lemma_by(const Goal& goal, const std::vector<Step>& steps) {
  return *lemma_of(goal, chain_of(goal, steps));
}

const Lemma& Library::slope_of(Term term, int i) {
  const Term slope = derivative(term, i);
  std::vector<Assertion> conditions = smoothness_conditions(term, i, true);
  append(conditions, domain_conditions(slope));
  return smoothness(fmt::format("slope (fun {0} => {1}) {0} {2}", variable_name(i),
                                written(term)->text, written(slope)->operand()),
                    term->uses | only(i), conditions, "derive");
}

const Lemma& Library::continuity_of(Term term, int i) {
  return smoothness(
      fmt::format("continuity_pt (fun {0} => {1}) {0}", variable_name(i), written(term)->text),
      term->uses | only(i), smoothness_conditions(term, i, false), "continuous");
}

void Library::check_size(std::size_t pending) const {
  if (lemmas_.size() <= kMostLemmas && text_.size() + pending <= kMostBytes) return;
  throw NotExportable(fmt::format("its proof is longer than {} lemmas or {} MB", kMostLemmas,
                                  kMostBytes / 1'000'000));
}

const Lemma& Library::smoothness(const std::string& conclusion, Variables uses,
                                 const std::vector<Assertion>& conditions,
                                 const std::string& tactic) {
  if (const auto found = lemmas_.find(conclusion); found != lemmas_.end()) return found->second;
  std::vector<std::string> names;
  while (names.size() < conditions.size()) names.push_back(fmt::format("H{}", names.size()));
  return add(conclusion, {"", members(uses), Box(kMostVariables), conditions}, names, conclusion,
             fmt::format("  {}.\n", tactic));
}

const Lemma& Library::add(const std::string& key, Lemma lemma,
                          const std::vector<std::string>& names, const std::string& conclusion,
                          const std::string& script) {
  check_size(script.size());
  if (const auto found = lemmas_.find(key); found != lemmas_.end()) return found->second;
  lemma.name = fmt::format("step{}", lemmas_.size() + 1);
  text_ += "Lemma " + lemma.name;
  for (const int i : lemma.variables) text_ += fmt::format(" ({} : R)", variable_name(i));
  for (const auto& [name, text] : bounds_of(lemma)) text_ += fmt::format(" ({} : {})", name, text);
  for (std::size_t k = 0; k < names.size(); ++k) {
    const Assertion& hypothesis = lemma.hypotheses[k];
    text_ += fmt::format("\n    ({} : {})", names[k],
                         proposition(written(hypothesis.term), hypothesis.relation));
  }
  text_ += fmt::format(" :\n  {}.\nProof.\n{}Qed.\n\n", conclusion, script);
  return lemmas_.emplace(key, std::move(lemma)).first->second;
}

}  // namespace lemmata::language::coq

#include "lemmata/language/kernel/infimum.hpp"

#include "lemmata/language/core/terms/precise.hpp"
#include "lemmata/language/kernel/integer_table.hpp"
#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {

Infimum::Infimum(const std::vector<Lowered>& parts, int sign) {
  for (const Lowered& part : parts) {
    for (const std::vector<Fact>& facts : disjunctive_form(true, part.hypotheses))
      add(roots_.emplace_back(Goal{part.box, facts, {sign * part.subject}}), -kInfinity);
  }
}

double Infimum::low() const {
  return std::max(proved_, bounds_.empty() ? kInfinity : *bounds_.begin());
}

Infimum::Piece Infimum::add(Goal goal, double bound) {
  pieces_.emplace(next_, Entry{std::move(goal), bounds_.insert(bound)});
  return next_++;
}

void Infimum::remove(Piece piece) {
  bounds_.erase(pieces_.at(piece).bound);
  pieces_.erase(piece);
}

std::vector<Infimum::Piece> Infimum::split(Piece piece, const rule::Split& step) {
  Premises halves = step.premises(goal(piece));
  if (!halves) return {piece};
  std::vector<Piece> added;
  for (Goal& half : *halves) added.push_back(add(std::move(half), bound(piece)));
  remove(piece);
  return added;
}

void Infimum::narrow(Piece piece, const std::variant<rule::Monotonicity, rule::Weakening>& step) {
  Goal& own = pieces_.at(piece).goal;
  Premises next = std::visit([&own](const auto& rule) { return rule.premises(own); }, step);
  if (next) own = std::move(next->front());
}

void Infimum::enclose(Piece piece, int order) {
  Entry& entry = pieces_.at(piece);
  const Term g = entry.goal.wanted.term;
  Span value = order > 0 ? taylor_enclosure(g, entry.goal.box, order) : Encloser(entry.goal.box)(g);
  if (g->is_closed()) value.low = std::max(value.low, tight_span(g).low);
  if (!(value.low > *entry.bound)) return;
  bounds_.erase(std::exchange(entry.bound, bounds_.insert(value.low)));
}

bool Infimum::discard(Piece piece, const ProofTree& proof) {
  if (!proof || !check_proof(emptiness_of(piece), proof)) return false;
  remove(piece);
  return true;
}

void Infimum::raise(Term bound, const std::function<ProofTree(const Goal&)>& prove) {
  const auto is_proved = [&](const Goal& root) {
    const Goal goal = wanting(root, {root.wanted.term - bound});
    return check_proof(goal, prove(goal)).has_value();
  };
  if (is_number(bound) && std::ranges::all_of(roots_, is_proved))
    proved_ = std::max(proved_, bound->span.low);
}

void Infimum::attain(std::size_t root, const std::vector<Term>& point, bool precise) {
  const Goal& goal = roots_.at(root);
  if (point.size() != goal.box.size() || !std::ranges::all_of(point, is_number)) return;
  const auto holds = [&point](const Fact& fact) {
    const Term term = at_point(fact.term, point);
    if (!term->span.defined) return false;
    const std::optional<int> sign = fact.holds_on(term->span) ? std::nullopt : sign_of(term);
    return fact.holds_on(sign ? *sign : term->span);
  };
  std::vector<Span> spans;
  for (const Term x : point) {
    const Range& range = goal.box[spans.size()];
    if (range.integer && !x->is_integer()) return;
    if (!holds(inside(range, false, x)) || !holds(inside(range, true, x))) return;
    spans.push_back(x->span);
  }
  Span value = Encloser(spans)(goal.wanted.term);
  if (!value.defined) return;
  if (precise || goal.wanted.term->is_closed())
    value.high = std::min(value.high, tight_span(at_point(goal.wanted.term, point)).high);
  if (!(value.high < high_) || !std::ranges::all_of(goal.given, holds)) return;
  high_ = value.high;
  place_ = point;
}

std::vector<Lowered> lower_all(const Problem& problem) {
  constexpr std::int64_t kMostRows = 100'000;
  constexpr std::int64_t kFewRows = 256;
  Evaluator<Term> evaluator(problem);
  std::vector<Lowered> parts;
  const auto add = [&](const std::vector<Term>& fixed) {
    if (std::optional<Lowered> part = lower(problem, evaluator, fixed))
      parts.push_back(std::move(*part));
    return true;
  };
  IntegerTable table(problem);
  const std::optional<std::int64_t> rows = table.count(kMostRows);
  try {
    if (!rows || *rows > kFewRows) add(std::vector<Term>(problem.size()));
    if (!parts.empty() || !rows) return parts;
  } catch (const Unevaluable&) {
    if (!rows) throw;
  }
  table.all_of([&](const std::vector<long>& row) { return add(table.terms_of(row)); });
  return parts;
}

}  // namespace lemmata::language

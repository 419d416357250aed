#include "lemmata/language/range.hpp"

#include <queue>

#include <fmt/format.h>

#include "lemmata/language/audit.hpp"
#include "lemmata/language/lowering.hpp"
#include "lemmata/language/prover/bisection.hpp"
#include "lemmata/language/prover/prover.hpp"
#include "lemmata/language/table.hpp"
#include "lemmata/language/terms/calculus.hpp"
#include "lemmata/language/terms/precise.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata::language {
namespace {

constexpr PerEffort<std::int64_t> kWork{4'000'000, 20'000'000, 200'000'000};
constexpr std::int64_t kMostRows = 100'000;
constexpr double kRelativeWidth = 1e-10;
constexpr double kAbsoluteWidth = 1e-14;

/// Best-first branch and bound for the infimum. A piece is a goal whose wanted term is the
/// objective, so that the kernel's rules can narrow it.
class Minimiser {
 public:
  Minimiser(const Problem& problem, const Context& context)
      : problem_(problem), context_(context) {}

  void add(const Lowered& lowered, Term objective) {
    size_ = cost_of(objective + lowered.hypotheses);
    for (const std::vector<Fact>& facts : ways_to_be(true, lowered.hypotheses)) {
      roots_.push_back({lowered.box, facts, {objective}});
      push(roots_.back(), -kInfinity, roots_.size() - 1);
    }
  }

  Extreme run() && {
    try {
      while (!queue_.empty() && !is_close(queue_.top().bound) &&
             work_ < kWork.at(context_.effort)) {
        context_.throw_if_out_of_time();
        const Piece piece = queue_.top();
        queue_.pop();
        halve(piece);
      }
      best_.low = std::min(set_aside_, queue_.empty() ? kInfinity : queue_.top().bound);
      if (!is_close(best_.low)) try_proof();
    } catch (const OutOfTime&) {
      best_.low = std::min(set_aside_, queue_.empty() ? kInfinity : queue_.top().bound);
    }
    best_.settled = is_close(best_.low);
    return best_;
  }

 private:
  struct Piece {
    double bound;
    std::size_t root;
    std::int64_t serial;
    int depth;
    Goal goal;

    bool operator<(const Piece& other) const {
      return std::pair(bound, other.serial) > std::pair(other.bound, serial);
    }
  };

  [[nodiscard]] double tolerance() const {
    return std::max(kAbsoluteWidth, kRelativeWidth * std::abs(best_.high));
  }

  [[nodiscard]] bool is_close(double bound) const {
    // A value this far down is taken to mean that there is no bound to find.
    constexpr double kUnbounded = -1e100;
    return (best_.high < kUnbounded && bound == -kInfinity) ||
           (best_.high < kInfinity && best_.high - bound <= tolerance());
  }

  /// Moves each variable in which the objective is monotone to its best end.
  static Goal narrowed(Goal goal) {
    for (const int i : free_variables(goal.wanted.term->uses, goal.box)) {
      for (const bool upper : {false, true}) {
        const Premises next =
            premises_of(goal, {.rule = Rule::kMonotone, .variable = i, .upper = upper});
        if (!next || next->front().given.size() < goal.given.size()) continue;
        goal = next->front();
        break;
      }
    }
    return goal;
  }

  void push(const Goal& wide, double inherited, std::size_t root, int depth = 0) {
    work_ += 100 + 3 * size_ * (1 + std::ssize(wide.box));
    if (by_absurdity(wide)) return;
    Goal goal = narrowed(wide);
    const Term objective = goal.wanted.term;
    const Encloser over_box(goal.box);
    std::erase_if(goal.given, [&](const Fact& fact) { return fact.holds_on(over_box(fact.term)); });
    double bound = std::max(
        {inherited, over_box(objective).low, taylor_enclosure(objective, goal.box, 1).low});
    if (depth > 8) bound = std::max(bound, taylor_enclosure(objective, goal.box, 3).low);
    try_centre(goal.box, roots_[root]);
    if (bound <= best_.high) queue_.push({bound, root, ++serial_, depth, std::move(goal)});
  }

  /// At an open end the point is moved just inside.
  void try_centre(const Box& box, const Goal& root) {
    std::vector<Span> spans;
    for (const Range& range : box) {
      const Range& whole = root.box[spans.size()];
      Span x = range.is_point() ? range.span() : Span(cut_of(range));
      if (whole.low.at && x.low <= whole.low.at->span.high &&
          (whole.low.open || !range.is_point())) {
        x = std::max(std::nextafter(whole.low.at->span.high, kInfinity),
                     whole.low.at->span.high + 1e-200);
      } else if (whole.high.at && x.high >= whole.high.at->span.low &&
                 (whole.high.open || !range.is_point())) {
        x = std::min(std::nextafter(whole.high.at->span.low, -kInfinity),
                     whole.high.at->span.low - 1e-200);
      }
      if (range.whole && !range.is_point()) x = cut_of(range);
      const bool is_exact = range.is_point() && x.low == range.span().low;
      if (!range.whole && !is_exact &&
          !(std::isfinite(x.low) && is_interior(Term(Rational(x.low)), whole)))
        return;
      spans.push_back(x);
    }
    const Encloser at_centre(spans);
    const auto holds = [&](const Fact& fact) {
      return at_centre(fact.term).defined && fact.holds_on(at_centre(fact.term));
    };
    const Span value = at_centre(root.wanted.term);
    if (!value.defined || value.high >= best_.high || !std::ranges::all_of(root.given, holds))
      return;
    best_.high = value.high;
    best_.place.clear();
    for (const Span& x : spans)
      best_.place.emplace_back(problem_.variables[best_.place.size()].name, x.midpoint());
  }

  void halve(const Piece& piece) {
    const Goal& goal = piece.goal;
    const std::vector<int> free = free_variables(goal.uses(), goal.box);
    const Encloser over_box(goal.box);
    const auto share = [&](int i) {
      return over_box(derivative(goal.wanted.term, i)).magnitude() * goal.box[i].span().width();
    };
    if (!free.empty()) {
      int i = *std::ranges::max_element(free, {}, share);
      if (!goal.given.empty() || !std::isfinite(share(i))) i = free[piece.depth % free.size()];
      const Term cut{Rational(cut_of(goal.box[i]))};
      if (goal.box[i].whole ? cut->span.magnitude() < 0x1p52 : is_interior(cut, goal.box[i])) {
        const Premises halves =
            premises_of(goal, {.rule = Rule::kSplit, .variable = i, .term = cut});
        for (const Goal& half : *halves) push(half, piece.bound, piece.root, piece.depth + 1);
        return;
      }
    }
    set_aside_ = std::min(set_aside_, piece.bound);
  }

  /// Enclosures close in slowly on a value that is reached along a curve or in a limit. The prover
  /// may still show that a simple number just under the best value is a bound.
  void try_proof() {
    if (!std::isfinite(best_.high) || roots_.size() > 8) return;
    const ProverSettings settings{kWork.at(context_.effort),
                                  [this] { context_.throw_if_out_of_time(); },
                                  [](const std::vector<Term>& /*point*/, bool /*stuck*/) {}};
    int attempts = 0;
    for (const Term bound : constants_near(best_.high)) {
      if (bound->span.low > best_.high || bound->span.low <= best_.low || ++attempts > 4) continue;
      const auto is_proved = [&](Goal goal) {
        goal.wanted.term = goal.wanted.term - bound;
        return check_proof(goal, search_proof(goal, settings).proof,
                           [](const Goal& /*goal*/, const Step& /*step*/) {});
      };
      if (!std::ranges::all_of(roots_, is_proved)) continue;
      best_.low = bound->span.low;
      return;
    }
  }

  const Problem& problem_;
  const Context& context_;
  std::vector<Goal> roots_;
  std::priority_queue<Piece> queue_;
  Extreme best_{-kInfinity, kInfinity};
  double set_aside_ = kInfinity;  ///< The least bound of a piece that cannot be halved.
  std::int64_t size_ = 0;
  std::int64_t work_ = 0;
  std::int64_t serial_ = 0;
};

/// The statement that the expression equals itself is false only where it is undefined.
void require_defined(const ProblemText& text, const RunSettings& settings) {
  UserClaim claim{.id = "range", .text = text};
  claim.text.subject.text = fmt::format("0*({}) == 0", text.subject.text);
  claim.problem = parse_problem(claim.text, true);
  const ClaimResult result = audit(claim, settings);
  if (result.verdict == Verdict::kVacuous)
    throw BadInput("no point of the domain meets the assumptions.");
  if (result.verdict != Verdict::kRefuted) return;
  std::string message = "the expression has no range. " + result.reason;
  for (const WitnessValue& value : result.witness)
    message += fmt::format("\n  {} = {}", value.name, witness_text(value));
  throw BadInput(message);
}

/// The problem as terms: in one piece, or else one for each value of its integer variables.
std::vector<Lowered> lower_all(const Problem& problem, const std::function<void()>& check_time) {
  Evaluator<Term> evaluator(problem, check_time);
  std::vector<Lowered> parts;
  const auto add = [&](const std::vector<Term>& fixed) {
    if (std::optional<Lowered> part = lower(problem, evaluator, fixed))
      parts.push_back(std::move(*part));
    return true;
  };
  Table table(problem, check_time);
  const std::optional<std::int64_t> rows = table.count(kMostRows);
  try {
    if (!rows || *rows > 256) add(std::vector<Term>(problem.size()));
    if (!parts.empty() || !rows) return parts;
  } catch (const Unevaluable&) {
    if (!rows) throw;
  }
  table.all_of([&](const std::vector<long>& row) { return add(table.terms_of(row)); });
  return parts;
}

}  // namespace

Extremes find_range(const ProblemText& text, const RunSettings& settings) {
  const std::shared_ptr<const Problem> problem = parse_problem(text, false);
  for (const Variable& variable : problem->variables) {
    if (!variable.is_scalar()) throw variable.where.error("'range' takes scalar variables only.");
  }
  const Precision precision(settings.bits);
  const Context context{settings.effort, Stream(settings.seed), settings.deadline()};
  const TermPool pool;
  try {
    const std::vector<Lowered> parts =
        lower_all(*problem, [&context] { context.throw_if_out_of_time(); });
    require_defined(text, settings);
    const auto least = [&](int sign) {
      Minimiser minimiser(*problem, context);
      for (const Lowered& part : parts) {
        const Term objective = sign * part.subject;
        if (objective->is_closed()) objective->span = tight_span(objective);
        minimiser.add(part, objective);
      }
      return std::move(minimiser).run();
    };
    Extremes extremes{least(1), least(-1)};
    Extreme& greatest = extremes.greatest;
    std::tie(greatest.low, greatest.high) = std::pair(0 - greatest.high, 0 - greatest.low);
    return extremes;
  } catch (const Unevaluable& doubt) {
    throw BadInput(fmt::format("'range' cannot take this expression: {}.", doubt.what()));
  } catch (const OutOfTime&) {
    return {{-kInfinity, kInfinity}, {-kInfinity, kInfinity}};
  }
}

}  // namespace lemmata::language

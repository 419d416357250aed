#include "lemmata/language/infimum.hpp"

#include <queue>

#include "lemmata/language/prover/bisection.hpp"
#include "lemmata/language/prover/prover.hpp"
#include "lemmata/language/prover/rules.hpp"
#include "lemmata/language/terms/calculus.hpp"
#include "lemmata/language/terms/precise.hpp"
#include "lemmata/language/terms/roots.hpp"

namespace lemmata::language {
namespace {

constexpr PerEffort<std::int64_t> kWork{4'000'000, 20'000'000, 200'000'000};
constexpr double kRelativeWidth = 1e-10;
constexpr double kAbsoluteWidth = 1e-14;  ///< For an objective whose values reach 1.
constexpr int kPiecesSolved = 200;
constexpr int kPiecesFollowed = 500;

/// Past 2^53 the nearest double may miss a range of integers.
bool is_surely_within(double x, const Range& range) {
  return (!range.low.at || range.low.at->span.high <= x) &&
         (!range.high.at || x <= range.high.at->span.low);
}

/// A point of the domain in the box. At an open end it is moved just inside.
std::optional<std::vector<Span>> centre_of(const Box& box, const Box& domain) {
  std::vector<Span> spans;
  for (const Range& range : box) {
    const Range& whole = domain[spans.size()];
    Span x = range.is_point() ? range.span() : Span(cut_of(range));
    if (whole.low.at && x.low <= whole.low.at->span.high && (whole.low.open || !range.is_point())) {
      x = std::max(std::nextafter(whole.low.at->span.high, kInfinity),
                   whole.low.at->span.high + 1e-200);
    } else if (whole.high.at && x.high >= whole.high.at->span.low &&
               (whole.high.open || !range.is_point())) {
      x = std::min(std::nextafter(whole.high.at->span.low, -kInfinity),
                   whole.high.at->span.low - 1e-200);
    }
    if (range.whole && !range.is_point()) {
      x = cut_of(range);
      if (!is_surely_within(x.low, range)) return std::nullopt;
    }
    const bool is_exact = range.is_point() && x.low == range.span().low;
    if (!range.whole && !is_exact &&
        !(std::isfinite(x.low) && is_interior(Term(Rational(x.low)), whole)))
      return std::nullopt;
    spans.push_back(x);
  }
  return spans;
}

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

  /// If it is cut off by an exception, result() is still an enclosure.
  void run() {
    for (note_bound();
         !queue_.empty() && !is_close(queue_.top().bound) && work_ < kWork.at(context_.effort);
         note_bound()) {
      halve_first();
    }
    std::vector<Piece> left;
    for (; !queue_.empty() && !is_close(best_.low); queue_.pop()) {
      const Piece& piece = left.emplace_back(queue_.top());
      if (std::ssize(left) <= kPiecesSolved) try_equalities(piece.goal.box, roots_[piece.root]);
    }
    follow_low_values(std::move(left));
    if (!is_close(best_.low)) try_proof();
  }

  [[nodiscard]] Extreme result() const {
    Extreme extreme = best_;
    extreme.settled = is_close(best_.low);
    return extreme;
  }

 private:
  struct Piece {
    double bound;
    double value;  ///< The objective is at most this at the centre.
    double rank;   ///< The bound or the value: the least is halved first.
    std::size_t root;
    std::int64_t serial;
    int depth;
    Goal goal;

    bool operator<(const Piece& other) const {
      return std::pair(rank, other.serial) > std::pair(other.rank, serial);
    }
  };

  void note_bound() {
    best_.low = std::min(set_aside_, queue_.empty() ? kInfinity : queue_.top().bound);
  }

  [[nodiscard]] double tolerance() const {
    return std::max(std::min(resolution_, kAbsoluteWidth), kRelativeWidth * std::abs(best_.high));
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
    const std::int64_t work = 100 + 3 * size_ * (1 + std::ssize(wide.box));
    work_ += work;
    spend(20 * work);
    if (by_absurdity(wide)) return;
    Goal goal = narrowed(wide);
    const Term objective = goal.wanted.term;
    const Encloser over_box(goal.box);
    std::erase_if(goal.given, [&](const Fact& fact) { return fact.holds_on(over_box(fact.term)); });
    double bound = std::max(
        {inherited, over_box(objective).low, taylor_enclosure(objective, goal.box, 1).low});
    if (depth > 8) bound = std::max(bound, taylor_enclosure(objective, goal.box, 3).low);
    const double value = try_centre(goal.box, roots_[root]);
    if (bound > best_.high) return;
    queue_.push(
        {bound, value, follows_values_ ? value : bound, root, ++serial_, depth, std::move(goal)});
  }

  /// Where enclosures stay wide, as beside a 0/0, the pieces there take all the work. So the best
  /// value is then sought among the pieces with the best centres. The bound stays as it is.
  void follow_low_values(std::vector<Piece> pieces) {
    follows_values_ = true;
    for (Piece& piece : pieces) piece.rank = piece.value;
    queue_ = std::priority_queue<Piece>({}, std::move(pieces));
    for (int i = 0; i < kPiecesFollowed && !queue_.empty() && !is_close(best_.low); ++i)
      halve_first();
  }

  /// A bound on the objective at the centre, or infinity if that is not shown to be in the domain.
  double try_centre(const Box& box, const Goal& root) {
    const std::optional<std::vector<Span>> spans = centre_of(box, root.box);
    if (!spans) return kInfinity;
    const Encloser at_centre(*spans);
    const auto holds = [&](const Fact& fact) {
      return at_centre(fact.term).defined && fact.holds_on(at_centre(fact.term));
    };
    Span value = at_centre(root.wanted.term);
    if (!value.defined || !std::ranges::all_of(root.given, holds)) return kInfinity;
    resolution_ = std::max({resolution_, kAbsoluteWidth * value.magnitude(), 100 * value.width()});
    if (follows_values_ && value.width() > tolerance() / 4 && value.is_bounded() &&
        std::ranges::all_of(*spans, &Span::is_point)) {
      std::vector<Term> point;
      for (const Span& x : *spans) point.emplace_back(Rational(x.low));
      value.high = std::min(value.high, tight_span(at_point(root.wanted.term, point)).high);
    }
    if (value.high < best_.high) improve(value, *spans);
    return value.high;
  }

  /// A centre is almost never on an equality, so one variable at a time is solved for.
  void try_equalities(const Box& box, const Goal& root) {
    const auto equality = std::ranges::find(root.given, Sign::kZero, &Fact::sign);
    if (equality == root.given.end()) return;
    for (const int i : free_variables(equality->term->uses, root.box)) {
      if (box[i].whole) continue;
      std::vector<Term> point;
      for (const Range& range : box)
        point.push_back(range.is_point() ? range.low.at : Term(Rational(cut_of(range))));
      point[i] = variable(i);
      try {
        for (const Term value : roots_of(at_point(equality->term, point), i)) {
          point[i] = value;
          try_point(point, root);
        }
      } catch (const Unevaluable&) {
        // Another variable may be easier.
      }
    }
  }

  void try_point(const std::vector<Term>& point, const Goal& root) {
    const auto holds = [&point](const Fact& fact) {
      const Term term = at_point(fact.term, point);
      const std::optional<int> sign = term->span.defined ? sign_of(term) : std::nullopt;
      return sign && fact.holds_on(*sign);
    };
    std::vector<Span> spans;
    for (const Term x : point) {
      const Range& range = root.box[spans.size()];
      if (!holds(rules::inside(range, false, x)) || !holds(rules::inside(range, true, x)) ||
          (range.whole && !x->is_whole())) {
        return;
      }
      spans.push_back(x->span);
    }
    const Span value = Encloser(spans)(root.wanted.term);
    if (value.defined && value.high < best_.high && std::ranges::all_of(root.given, holds))
      improve(value, spans);
  }

  void improve(const Span& value, const std::vector<Span>& spans) {
    best_.high = value.high;
    best_.place.clear();
    for (const Span& x : spans)
      best_.place.emplace_back(problem_.variables[best_.place.size()].name, x.midpoint());
  }

  void halve_first() {
    context_.throw_if_out_of_time();
    const Piece piece = queue_.top();
    queue_.pop();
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
    if (!(std::abs(best_.high) < 1e300) || roots_.size() > 8) return;
    const ProverSettings settings{kWork.at(context_.effort),
                                  [this] { context_.throw_if_out_of_time(); },
                                  [](const std::vector<Term>& /*point*/, bool /*stuck*/) {}};
    std::vector<Term> bounds = constants_near(best_.high);
    std::erase_if(bounds, [this](Term bound) {
      return bound->span.low > best_.high || bound->span.low <= best_.low;
    });
    bounds.resize(std::min<std::size_t>(bounds.size(), 4));
    bounds.emplace_back(Rational(best_.high - tolerance() / 2));
    for (const Term bound : bounds) {
      if (bound->span.low <= best_.low) continue;
      const auto is_proved = [&](Goal goal) {
        goal.wanted.term = goal.wanted.term - bound;
        return check_proof(goal, search_proof(goal, settings).proof,
                           [](const Goal& /*goal*/, const Step& /*step*/) {});
      };
      if (std::ranges::all_of(roots_, is_proved)) best_.low = bound->span.low;
      if (is_close(best_.low)) return;
    }
  }

  const Problem& problem_;
  const Context& context_;
  std::vector<Goal> roots_;
  std::priority_queue<Piece> queue_;
  Extreme best_{-kInfinity, kInfinity};
  double set_aside_ = kInfinity;  ///< The least bound of a piece that cannot be halved.
  /// A width that is negligible beside the values seen, or their rounding.
  double resolution_ = 0;
  bool follows_values_ = false;
  std::int64_t size_ = 0;
  std::int64_t work_ = 0;
  std::int64_t serial_ = 0;
};

}  // namespace

Extreme infimum(const Problem& problem, const std::vector<Lowered>& parts, int sign,
                const Context& context, Work work) {
  Minimiser minimiser(problem, context);
  try {
    fits_budget(
        work, [&context] { context.throw_if_out_of_time(); },
        [&] {
          for (const Lowered& part : parts) {
            const Term objective = sign * part.subject;
            if (objective->is_closed()) objective->span = tight_span(objective);
            minimiser.add(part, objective);
          }
          minimiser.run();
        });
  } catch (const OutOfTime&) {
    // The enclosure so far stands.
  }
  return minimiser.result();
}

}  // namespace lemmata::language

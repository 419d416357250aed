#include "lemmata/language/tactics/minimiser.hpp"

#include <queue>

#include "lemmata/language/core/terms/calculus.hpp"
#include "lemmata/language/core/terms/precise.hpp"
#include "lemmata/language/tactics/bisection.hpp"
#include "lemmata/language/tactics/roots.hpp"
#include "lemmata/language/tactics/search.hpp"

namespace lemmata::language {
namespace {

constexpr double kRelativeWidth = 1e-10;
constexpr double kAbsoluteWidth = 1e-14;  ///< For an objective whose values reach 1.
constexpr int kPiecesSolved = 200;
constexpr int kPiecesFollowed = 500;

/// The middle of a piece. At an open end of the domain it is moved just inside.
std::vector<Span> centre_of(const Box& box, const Box& domain) {
  std::vector<Span> spans;
  for (const Range& range : box) {
    const Range& whole = domain[spans.size()];
    Span x = range.is_point() ? range.span() : Span(cut_of(range));
    const auto must_leave = [&range](const End& end) {
      return end.at && !range.integer && (end.open || !range.is_point());
    };
    if (must_leave(whole.low) && x.low <= whole.low.at->span.high) {
      x = std::max(std::nextafter(whole.low.at->span.high, kInfinity),
                   whole.low.at->span.high + 1e-200);
    } else if (must_leave(whole.high) && x.high >= whole.high.at->span.low) {
      x = std::min(std::nextafter(whole.high.at->span.low, -kInfinity),
                   whole.high.at->span.low - 1e-200);
    }
    spans.push_back(x);
  }
  return spans;
}

class Minimiser {
 public:
  Minimiser(Infimum& infimum, Work work) : infimum_(infimum), most_work_(work) {}

  void run() {
    for (std::size_t root = 0; root < infimum_.roots().size(); ++root) {
      const Goal& goal = infimum_.roots()[root];
      size_ = cost_of(goal.wanted.term);
      for (const Fact& fact : goal.given) size_ += cost_of(fact.term);
      push(static_cast<Infimum::Piece>(root), root, 0);
    }
    while (!queue_.empty() && !is_close(queue_.top().rank) && work_ < most_work_) halve_first();
    std::vector<Piece> left;
    for (; !queue_.empty() && !is_settled(); queue_.pop()) {
      const Piece& piece = left.emplace_back(queue_.top());
      if (std::ssize(left) <= kPiecesSolved) try_equalities(piece);
    }
    follow_low_values(std::move(left));
    if (!is_settled()) try_proof();
  }

  [[nodiscard]] bool is_settled() const { return is_close(infimum_.low()); }

 private:
  struct Piece {
    Infimum::Piece id;
    double value;  ///< The objective is at most this at the centre.
    double rank;   ///< The bound or the value: the least is halved first.
    std::size_t root;
    int depth;

    bool operator<(const Piece& other) const {
      return std::pair(rank, other.id) > std::pair(other.rank, id);
    }
  };

  [[nodiscard]] double tolerance() const {
    return std::max(std::min(resolution_, kAbsoluteWidth),
                    kRelativeWidth * std::abs(infimum_.high()));
  }

  [[nodiscard]] bool is_close(double bound) const {
    // A value this far down is taken to mean that there is no bound to find.
    constexpr double kUnbounded = -1e100;
    const double high = infimum_.high();
    return (high < kUnbounded && bound == -kInfinity) ||
           (high < kInfinity && high - bound <= tolerance());
  }

  /// Moves each variable in which the objective is monotone to its best end, and drops the facts
  /// that hold throughout.
  void narrow(Infimum::Piece id) {
    const Goal& goal = infimum_.goal(id);
    for (const int i : free_variables(goal.wanted.term->uses, goal.box)) {
      for (const bool upper : {false, true}) {
        const rule::Monotonicity step{i, upper};
        const Premises next = step.premises(goal);
        if (!next || next->front().given.size() < goal.given.size()) continue;
        infimum_.narrow(id, step);
        break;
      }
    }
    for (int k = static_cast<int>(goal.given.size()) - 1; k >= 0; --k) {
      const Fact& fact = goal.given[k];
      if (fact.holds_on(Encloser(goal.box)(fact.term))) infimum_.narrow(id, rule::Weakening{k});
    }
  }

  void push(Infimum::Piece id, std::size_t root, int depth) {
    const Goal& goal = infimum_.goal(id);
    const Work work = kWorkOfAnOperation * (100 + 3 * size_ * (1 + std::ssize(goal.box)));
    work_ += work;
    spend(2 * work);
    if (!goal.given.empty() && infimum_.discard(id, by_absurdity(infimum_.emptiness_of(id))))
      return;
    if (depth == 0) try_centre(goal.box, root);  // Narrowing may leave only an open end.
    narrow(id);
    for (const int order : {0, 1}) infimum_.enclose(id, order);
    if (depth > 8) infimum_.enclose(id, 3);
    const double value = try_centre(goal.box, root);
    if (infimum_.bound(id) > infimum_.high()) return;
    queue_.push({id, value, follows_values_ ? value : infimum_.bound(id), root, depth});
  }

  /// Where enclosures stay wide, as beside a 0/0, the pieces there take all the work. So the best
  /// value is then sought among the pieces with the best centres.
  void follow_low_values(std::vector<Piece> pieces) {
    follows_values_ = true;
    for (Piece& piece : pieces) piece.rank = piece.value;
    queue_ = std::priority_queue<Piece>({}, std::move(pieces));
    for (int i = 0; i < kPiecesFollowed && !queue_.empty() && !is_settled(); ++i) halve_first();
  }

  /// About the objective at the centre, or infinity if that is not in the domain.
  double try_centre(const Box& box, std::size_t root) {
    const Goal& whole = infimum_.roots()[root];
    const std::vector<Span> spans = centre_of(box, whole.box);
    if (!std::ranges::all_of(spans, &Span::is_bounded)) return kInfinity;
    const Encloser at_centre(spans);
    const auto holds = [&](const Fact& fact) {
      return at_centre(fact.term).defined && fact.holds_on(at_centre(fact.term));
    };
    const Span value = at_centre(whole.wanted.term);
    if (!value.defined || !std::ranges::all_of(whole.given, holds)) return kInfinity;
    resolution_ = std::max({resolution_, kAbsoluteWidth * value.magnitude(), 100 * value.width()});
    const bool precise = follows_values_ && value.width() > tolerance() / 4 && value.is_bounded();
    if (!precise && value.high >= infimum_.high()) return value.high;
    std::vector<Term> point;
    point.reserve(spans.size());
    for (const Span& x : spans)
      point.push_back(x.is_point() ? Term(Rational(x.low)) : box[point.size()].low.at);
    infimum_.attain(root, point, precise);
    return precise ? tight_span(at_point(whole.wanted.term, point)).high : value.high;
  }

  /// A centre is almost never on an equality, so one variable at a time is solved for.
  void try_equalities(const Piece& piece) {
    const Goal& whole = infimum_.roots()[piece.root];
    const Box& box = infimum_.goal(piece.id).box;
    const auto equality = std::ranges::find(whole.given, Sign::kZero, &Fact::sign);
    if (equality == whole.given.end()) return;
    for (const int i : free_variables(equality->term->uses, whole.box)) {
      if (box[i].integer) continue;
      std::vector<Term> point;
      for (const Range& range : box)
        point.push_back(range.is_point() ? range.low.at : Term(Rational(cut_of(range))));
      point[i] = variable(i);
      try {
        for (const Term value : roots_of(at_point(equality->term, point), i)) {
          point[i] = value;
          infimum_.attain(piece.root, point, false);
        }
      } catch (const Unevaluable&) {
        // Another variable may be easier.
      }
    }
  }

  /// A piece that cannot be halved keeps its bound.
  void halve_first() {
    const Piece piece = queue_.top();
    queue_.pop();
    const Goal& goal = infimum_.goal(piece.id);
    const std::vector<int> free = free_variables(goal.uses(), goal.box);
    if (free.empty()) return;
    const Encloser over_box(goal.box);
    const auto share = [&](int i) {
      return over_box(derivative(goal.wanted.term, i)).magnitude() * goal.box[i].span().width();
    };
    int i = *std::ranges::max_element(free, {}, share);
    if (!goal.given.empty() || !std::isfinite(share(i))) i = free[piece.depth % free.size()];
    const Term cut{Rational(cut_of(goal.box[i]))};
    if (goal.box[i].integer ? cut->span.magnitude() >= 0x1p52 : !is_interior(cut, goal.box[i]))
      return;
    for (const Infimum::Piece half : infimum_.split(piece.id, {i, cut}))
      push(half, piece.root, piece.depth + 1);
  }

  /// Enclosures close in slowly on a value that is reached along a curve or in a limit. The prover
  /// may still show that a simple number just under the best value is a bound.
  void try_proof() {
    const double high = infimum_.high();
    if (!(std::abs(high) < 1e300) || infimum_.roots().size() > 8) return;
    std::vector<Term> bounds = constants_near(high);
    std::erase_if(bounds, [&](Term bound) {
      return bound->span.low > high || bound->span.low <= infimum_.low();
    });
    bounds.resize(std::min<std::size_t>(bounds.size(), 4));
    bounds.emplace_back(Rational(high - tolerance() / 2));
    for (const Term bound : bounds) {
      if (bound->span.low <= infimum_.low() || is_settled()) continue;
      infimum_.raise(bound,
                     [this](const Goal& goal) { return search_proof(goal, {most_work_}).proof; });
    }
  }

  Infimum& infimum_;
  Work most_work_;
  std::priority_queue<Piece> queue_;
  /// A width that is negligible beside the values seen, or their rounding.
  double resolution_ = 0;
  bool follows_values_ = false;
  std::int64_t size_ = 0;
  Work work_ = 0;
};

}  // namespace

bool minimise(Infimum& infimum, Work work) {
  Minimiser minimiser(infimum, work);
  try {
    minimiser.run();
  } catch (const OutOfTime&) {
    // The bounds so far stand.
  }
  return minimiser.is_settled();
}

}  // namespace lemmata::language

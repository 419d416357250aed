#include "lemmata/language/tactics/constraints/dives.hpp"

#include "lemmata/language/core/terms/calculus.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::language {
namespace {

constexpr int kTriesOfAVariable = 12;
constexpr int kTriesOfTheLastVariable = 24;
constexpr int kLeastEnclosuresToDive = 60;
constexpr int kMostBitsOfAShortValue = 30;
constexpr int kDeepestWithASlope = 40;
constexpr double kOctavesFromAnEdge = 40;

class Diver {
 public:
  Diver(const Box& box, const std::vector<Fact>& facts) : box_(box), facts_(facts) {
    Variables uses = 0;
    for (const Fact& fact : facts) {
      uses |= fact.term->uses;
      Work& cost = costs_.emplace_back(50);
      for (const Term part : subterms(fact.term)) cost += part->is_closed() ? 0 : work_of(part->op);
    }
    order_ = free_variables(uses, box);
  }

  std::optional<Place> run(Work work) && {
    Work of_all = 0;
    for (const Work cost : costs_) of_all += cost;
    left_ = std::max(work, kLeastEnclosuresToDive * of_all);
    do {
      if (dive_once()) return shortened();
    } while (left_ > 0 && !is_empty_);
    return std::nullopt;
  }

 private:
  bool dive_once() {
    spans_.clear();
    for (const Range& range : box_) spans_.push_back(range.span());
    open_ = 0;
    for (int n = 0; n < std::ssize(order_); ++n) {
      open_ |= only(order_[n]);
      std::swap(order_[n], order_[stream_.below(n + 1)]);
    }
    return std::ranges::all_of(order_, [this](int i) { return fix(i); });
  }

  /// Tries values from random pieces of the range, and halves the pieces in which they fail.
  bool fix(int i) {
    const Range& range = box_[i];
    const bool is_first = i == order_.front();
    const int most = i == order_.back() ? kTriesOfTheLastVariable : kTriesOfAVariable;
    const Span room = room_for(i);
    std::vector<Span> pieces;
    if (room.low <= room.high) pieces.push_back(room);
    for (int tries = 0; tries < most && !pieces.empty(); ++tries) {
      std::swap(pieces.back(), pieces[stream_.below(static_cast<int>(pieces.size()))]);
      const Span piece = spans_[i] = pieces.back();
      pieces.pop_back();
      open_ |= only(i);
      if (!is_possible(i)) continue;
      const bool tries_edge = !range.integer && piece.is_bounded() && stream_.below(3) == 0;
      if (takes(i, tries_edge ? near_an_edge(piece) : sample(piece, range.integer, stream_.word())))
        return true;
      const double cut = std::clamp(cut_of(piece, range.integer), piece.low, piece.high);
      pieces.emplace_back(piece.low, cut);
      pieces.emplace_back(cut, piece.high);
    }
    is_empty_ = is_first && pieces.empty();
    return false;
  }

  /// The range, less what is ruled out by the facts that are affine in the variable.
  Span room_for(int i) {
    Span room = box_[i].span();
    spans_[i] = 0;
    const Encloser at_zero(spans_);
    for (std::size_t k = 0; k < facts_.size(); ++k) {
      const Term h = facts_[k].term;
      if (!h->depends_on(i) || h->depth > kDeepestWithASlope || !h->total) continue;
      if (derivative(h, i)->depends_on(i)) continue;
      left_ -= costs_[k];
      const Span slope = at_zero(derivative(h, i));
      if (!slope.defined || slope.contains_zero()) continue;
      const Span root = -at_zero(h) / slope;
      if (slope.low > 0) room.low = std::max(room.low, root.low);
      if (slope.high < 0) room.high = std::min(room.high, root.high);
    }
    return room;
  }

  double near_an_edge(const Span& piece) {
    const double share = std::exp2(-kOctavesFromAnEdge * stream_.uniform());
    const double step = share * piece.high - share * piece.low;
    return stream_.below(2) == 0 ? piece.low + step : piece.high - step;
  }

  bool takes(int i, double x) {
    const Range& range = box_[i];
    if (x < range.span().low || x > range.span().high) return false;
    spans_[i] = x;
    for (const End& end : {range.low, range.high}) {
      if (!is_near(end, x)) continue;
      if (end.open) return false;
      spans_[i] = end.at->span;
    }
    open_ &= ~only(i);
    return is_possible(i);
  }

  /// Of the facts about variable i, none fails, and those with no open variable hold.
  bool is_possible(int i) {
    const Encloser enclose(spans_);
    for (std::size_t k = 0; k < facts_.size(); ++k) {
      const Fact& fact = facts_[k];
      if (!fact.term->depends_on(i)) continue;
      left_ -= costs_[k];
      spend(costs_[k]);
      const Span value = enclose(fact.term);
      const bool is_decided = (fact.term->uses & open_) == 0;
      if (is_decided ? !value.defined || !fact.holds_on(value) : fact.fails_on(value)) return false;
    }
    return true;
  }

  void shorten(int i) {
    const Span found = spans_[i];
    if (!found.is_point() || found.low == 0) return;
    for (int bits = 0; bits <= kMostBitsOfAShortValue; ++bits) {
      const double unit = std::ldexp(1.0, std::ilogb(found.low) - bits);
      const double x = std::round(found.low / unit) * unit;
      if (takes(i, box_[i].integer ? std::round(x) : x)) return;
    }
    spans_[i] = found;
    open_ = 0;
  }

  Place shortened() {
    for (const int i : order_) shorten(i);
    Place place;
    for (int i = 0; i < std::ssize(box_); ++i) {
      const bool is_fixed = box_[i].is_point() || std::ranges::count(order_, i) > 0;
      place.push_back(is_fixed ? spans_[i].low : cut_of(box_[i]));
    }
    return place;
  }

  const Box& box_;
  const std::vector<Fact>& facts_;
  std::vector<Work> costs_;
  std::vector<int> order_;
  std::vector<Span> spans_;
  Variables open_ = 0;  ///< Those that are not yet fixed.
  Stream stream_{1};
  Work left_ = 0;
  bool is_empty_ = false;  ///< Enclosures rule out the whole box.
};

}  // namespace

std::optional<Place> dive(const Box& box, const std::vector<Fact>& inequalities, Work work) {
  return Diver(box, inequalities).run(work);
}

}  // namespace lemmata::language

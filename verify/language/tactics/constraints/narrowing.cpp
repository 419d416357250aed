#include "lemmata/language/tactics/constraints/narrowing.hpp"

namespace lemmata::language {
namespace {

constexpr double kFarOut = 0x1p60;
constexpr double kLeastShareShaved = 0.125;
constexpr double kNarrowEnough = 1e-3;
constexpr int kShavingSteps = 24;

/// Shaves slices off one end of one range.
class Shaver {
 public:
  Shaver(Box box, const Fact& fact, int i, bool upper)
      : range_(box[i]), slice_(std::move(box)), opposite_(negation(fact)), i_(i), upper_(upper) {}

  std::optional<End> run() && {
    const Span span = range_.span();
    const double inward = upper_ ? -1 : 1;
    const double near = upper_ ? span.high : span.low;
    double kept = std::clamp(upper_ ? span.low : span.high, -kFarOut, kFarOut);
    double shaved = -inward * kFarOut;
    if (range_.end(upper_).at) {
      shaved = near + inward * kLeastShareShaved * std::min(span.width(), 8 * (1 + std::abs(near)));
    }
    const bool gains = span.low < shaved && shaved < span.high && fails_up_to(shaved);
    if (!gains) return end_at_zero();
    for (int step = 0; step < kShavingSteps; ++step) {
      const double cut = cut_of(hull(Span(shaved), Span(kept)), false);
      (fails_up_to(cut) ? shaved : kept) = cut;
    }
    if (std::abs(shaved) < 0x1p-30) return end_at_zero();
    if (!is_interior(Term(Rational(shaved)), range_)) return std::nullopt;
    return End{Term(Rational(shaved)), false};
  }

 private:
  /// The sign of a variable is worth knowing exactly, however little it takes off the range.
  std::optional<End> end_at_zero() {
    const End& old = range_.end(upper_);
    if (!is_interior(0, range_) && (old.at != Term(0) || old.open)) return std::nullopt;
    if (fails_up_to(End{0, false})) return End{0, true};
    if (old.at != Term(0) && fails_up_to(End{0, true})) return End{0, false};
    return std::nullopt;
  }

  bool fails_up_to(double cut) {
    std::vector<Span> spans;
    for (const Range& range : slice_) spans.push_back(range.span());
    spans[i_] = upper_ ? Span(cut, range_.span().high) : Span(range_.span().low, cut);
    return opposite_.holds_on(Encloser(std::move(spans))(opposite_.term));
  }

  bool fails_up_to(const End& end) {
    slice_[i_].end(!upper_) = end;
    const Encloser over_slice(slice_);
    return opposite_.is_strict() ? over_slice.is_positive(opposite_.term)
                                 : over_slice.is_non_negative(opposite_.term);
  }

  Range range_;
  Box slice_;
  Fact opposite_;
  int i_;
  bool upper_;
};

}  // namespace

std::optional<NarrowerEnd> narrower_end(const Box& box, const Fact& inequality) {
  for (const int i : free_variables(inequality.term->uses, box)) {
    const Span span = box[i].span();
    if (box[i].integer || span.width() < kNarrowEnough * span.magnitude()) continue;
    for (const bool upper : {false, true}) {
      if (const std::optional<End> end = Shaver(box, inequality, i, upper).run())
        return NarrowerEnd{i, upper, *end};
    }
  }
  return std::nullopt;
}

}  // namespace lemmata::language

#pragma once

#include <vector>

#include "lemmata/language/core/terms/term.hpp"

namespace lemmata::language {

/// One end of a range.
struct End {
  Term at;  ///< Without variables. None if the range is unbounded this way.
  bool open = true;

  bool operator==(const End&) const = default;
};

/// The values of one variable.
struct Range {
  End low;
  End high;
  bool integer = false;  ///< Only the integers count; both ends are then integers, and closed.
  /// The claim's own variable of this number in terms of the present ones, after changes of
  /// variable. It only serves to find witnesses, and a lemma may have none.
  Term original;

  bool operator==(const Range&) const = default;
  [[nodiscard]] bool is_point() const { return low.at && low.at == high.at; }
  [[nodiscard]] const End& end(bool upper) const { return upper ? high : low; }
  End& end(bool upper) { return upper ? high : low; }
  [[nodiscard]] Span span() const {
    Span result(-kInfinity, kInfinity);
    if (low.at) result.low = low.at->span.low;
    if (high.at) result.high = high.at->span.high;
    return result;
  }
};

using Box = std::vector<Range>;

/// The variables among `uses` that take more than one value.
std::vector<int> free_variables(Variables uses, const Box& box);

/// Encloses terms over a box, sharing the work on their common parts.
class Encloser {
 public:
  explicit Encloser(std::vector<Span> spans);
  /// The box must outlive it.
  explicit Encloser(const Box& box);

  Span operator()(Term term) const;

  /// Whether the term is above 0 wherever it is defined. It sees open ends and exponentials, which
  /// a closed enclosure does not.
  [[nodiscard]] bool is_positive(Term term) const;
  [[nodiscard]] bool is_non_negative(Term term) const { return (*this)(term).low >= 0; }

 private:
  [[nodiscard]] bool falls_to_an_open_end(Term term) const;
  /// Whether its enclosure ends at an integer that it never reaches, as x's does on [0, 1).
  [[nodiscard]] bool stays_below_its_top(Term term) const;

  std::vector<Span> spans_;
  const Box* box_ = nullptr;
  std::uint64_t serial_;
};

/// An enclosure by Taylor's theorem about the midpoint, with the remainder of this order; above the
/// first, for one free variable only. It is indeterminate unless the term is that smooth.
Span taylor_enclosure(Term term, const Box& box, int order);

}  // namespace lemmata::language

#pragma once

#include "lemmata/language/kernel/judge.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::language {

Assignment<double> in_doubles(const Assignment<Rational>& point);

/// The points at which a sampled claim is tried. They are distinct, surely meet the hypotheses, and
/// are short decimals where they can be, since one may become the witness. An infinite range is
/// taken to end 1000 from its finite end, though an awkward point may lie further out.
class Points {
 public:
  explicit Points(const Problem& problem) : problem_(problem), rough_(problem), exact_(problem) {}

  // Each adds at most `count` points.

  /// Every variable at an extreme of its domain: all such points, if there are few enough.
  void add_corners(int count, Stream stream);
  /// A Latin hypercube: each scalar takes one value in each of `count` equal parts of its range.
  void add_spread(int count, const Stream& stream);
  /// One scalar at a number that is written in a law, or at a small multiple of it, since the
  /// draws gather there.
  void add_landmarks(int count, const Stream& stream);
  /// One scalar at the value of a law's parameter and the others at their ends, where a law may be
  /// at its narrowest.
  void add_centres(int count, Stream stream);
  /// Where the bulk of the draws meets a boundary of an event. False if those cannot be followed.
  bool add_boundaries(int count, const Stream& stream);
  /// With a discrete law, one real at a simple fraction or just beside it, where a probability may
  /// jump, and the others at or next to their ends.
  void add_jumps(int count);
  /// One real at a quarter, an eighth and so on of its range from an end.
  void add_near_ends(int count, const Stream& stream);
  /// What the search for counterexamples generates: all scales, and points near the ends.
  void add_awkward(int count, const Stream& stream);
  /// Random steps from the point of this index.
  void add_near(std::size_t index, int count, const Stream& stream);
  /// Steps both ways along each scalar, of this share of its distance from the nearer end.
  void add_around(std::size_t index, int count, double share);
  /// The point of this index, with one scalar at x. It is not added if x is out of range.
  void add_moved(std::size_t index, int variable, double x);

  [[nodiscard]] const std::vector<Assignment<Rational>>& all() const { return points_; }

 private:
  /// Gives scalar variable i its value, from its range and its present value.
  using Rule = std::function<double(int i, const Span& range, double x)>;

  std::optional<Assignment<double>> corner_at(std::uint64_t corner);
  std::vector<double> parameters_of_laws();
  void add_jump(const Assignment<double>& corner, int moved, double fraction, int rise);
  void add_at_fractions(const std::vector<double>& fractions, const Stream& stream);
  bool move_matrices(Assignment<double>& point, const Stream& stream);
  void add(const Assignment<double>& start, const Rule& rule);
  std::optional<Assignment<Rational>> placed(const Assignment<double>& start, const Rule& rule,
                                             bool shorten);

  const Problem& problem_;
  TermPool pool_;
  Evaluator<double> rough_;
  Evaluator<Term> exact_;
  std::vector<Assignment<Rational>> points_;
};

}  // namespace lemmata::language

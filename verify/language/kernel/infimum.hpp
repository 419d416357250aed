#pragma once

#include <set>
#include <unordered_map>

#include "lemmata/language/kernel/lowering.hpp"
#include "lemmata/language/kernel/proof.hpp"

namespace lemmata::language {

/// Certified bounds on the infimum of an expression, over the points of its domain at which it is
/// defined. A search narrows them by the calls below, and no sequence of calls makes them wrong.
///
/// The domain is cut into pieces, each a goal whose wanted term is the expression. The infimum is
/// at least the least of their bounds, and at most a value that is attained.
class Infimum {
 public:
  using Piece = std::int64_t;

  /// Of `sign` times the subject, over all the parts. The first pieces are numbered as the roots.
  Infimum(const std::vector<Lowered>& parts, int sign);

  [[nodiscard]] double low() const;
  [[nodiscard]] double high() const { return high_; }
  /// Where a value of at most high() is attained, if that is finite.
  [[nodiscard]] const std::vector<Term>& place() const { return place_; }

  /// Together they are the domain.
  [[nodiscard]] const std::vector<Goal>& roots() const { return roots_; }
  [[nodiscard]] const Goal& goal(Piece piece) const { return pieces_.at(piece).goal; }
  [[nodiscard]] double bound(Piece piece) const { return *pieces_.at(piece).bound; }

  /// The halves, which take the piece's place.
  std::vector<Piece> split(Piece piece, const rule::Split& step);
  /// These rules hold of the expression minus any constant, so they keep every lower bound.
  void narrow(Piece piece, const std::variant<rule::Monotonicity, rule::Weakening>& step);
  /// Raises the piece's bound to that of an enclosure: the plain one for order 0, or Taylor's.
  void enclose(Piece piece, int order);
  /// Removes the piece, if the proof is one of emptiness_of(piece).
  bool discard(Piece piece, const ProofTree& proof);
  [[nodiscard]] Goal emptiness_of(Piece piece) const { return wanting(goal(piece), {-1}); }

  /// Raises low() to the number `bound`, if `prove` shows the expression to be at least that on
  /// each root.
  void raise(Term bound, const std::function<ProofTree(const Goal&)>& prove);
  /// Lowers high() to the value at the point, if that is shown to lie in this root.
  void attain(std::size_t root, const std::vector<Term>& point, bool precise);

 private:
  struct Entry {
    Goal goal;
    std::multiset<double>::iterator bound;
  };

  Piece add(Goal goal, double bound);
  void remove(Piece piece);

  std::vector<Goal> roots_;
  std::unordered_map<Piece, Entry> pieces_;
  std::multiset<double> bounds_;
  Piece next_ = 0;
  double proved_ = -kInfinity;
  double high_ = kInfinity;
  std::vector<Term> place_;
};

/// The problem as terms: in one part, or else one for each value of its integer variables.
std::vector<Lowered> lower_all(const Problem& problem);

}  // namespace lemmata::language

#pragma once

// The linear equations that Gram matrices have to meet, in exact arithmetic.

#include <set>

#include "lemmata/language/tactics/polynomial/forms.hpp"
#include "lemmata/language/tactics/polynomial/semidefinite.hpp"

namespace lemmata::language {

/// weight·bᵀXb, for the basis b and some positive semidefinite X.
struct GramBlock {
  Term weight;
  Polynomial expanded;  ///< The weight.
  std::vector<Polynomial> basis;
};

/// p = Σ quotients·divisors + remainder, which is linear in p.
struct Division {
  std::vector<Polynomial> quotients;
  Polynomial remainder;
};
Division divided(Polynomial p, const std::vector<Polynomial>& divisors);

/// That the blocks add up to a target, but for multiples of some equations.
class GramSystem {
 public:
  /// An entry of a block's matrix, on or above the diagonal.
  struct Unknown {
    int block;
    int i;
    int j;
  };
  using Sparse = std::map<int, Rational>;

  /// It drops the members of the bases whose diagonal entries plainly have to be 0.
  GramSystem(const Polynomial& target, std::vector<GramBlock> blocks,
             const std::vector<Polynomial>& equations);

  /// None is empty.
  [[nodiscard]] const std::vector<GramBlock>& blocks() const { return blocks_; }

  /// Whether any symmetric matrices meet it.
  [[nodiscard]] bool is_solvable() const;

  /// Its independent equations, for the target divided by `scale`.
  [[nodiscard]] semidefinite::Program program() const;
  [[nodiscard]] const Rational& scale() const { return scale_; }
  /// The value that a dual solution of the program gives a monomial.
  [[nodiscard]] double moment(const Vector<double>& y, const Monomial& monomial) const;

  /// What to add to a few entries, and to their mirror images, so that the matrices meet it.
  [[nodiscard]] std::vector<std::pair<Unknown, Rational>> corrections(
      const std::function<Rational(const Unknown&)>& entry) const;

 private:
  struct Column {
    Unknown unknown;
    Sparse rows;
  };
  /// A sum of columns whose first row is 1.
  struct Pivot {
    Sparse rows;
    Sparse columns;
  };

  /// Of the bases: a block, and a place in it.
  using Members = std::set<std::pair<int, int>>;

  Sparse rows_of(const Polynomial& p);
  [[nodiscard]] Members plainly_zero() const;
  void prune();
  void eliminate();
  /// Takes pivots from `rows` while its first row has one, and returns them as a sum of columns.
  Sparse reduce(Sparse& rows) const;
  [[nodiscard]] std::vector<double> row_norms() const;

  std::vector<GramBlock> blocks_;
  std::map<Monomial, int, Leads> row_numbers_;
  Sparse target_;
  Rational scale_ = 0;
  std::vector<Column> columns_;
  std::map<int, Pivot> pivots_;  ///< By their first rows.
};

}  // namespace lemmata::language

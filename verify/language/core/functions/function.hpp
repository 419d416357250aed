#pragma once

// All that the language knows of a function of one number. To add one, write its record in
// functions/ and list it at the end of that file. One test holds every record to Arb.

#include <span>

#include "lemmata/language/core/terms/term.hpp"

namespace lemmata::language {

/// Where a term is heading: to a finite value, to an infinity, or with neither, nobody knows.
struct Tendency {
  Term value;
  int infinity = 0;  ///< Its sign.

  [[nodiscard]] bool is_known() const { return value || infinity != 0; }
};

/// A field that an initializer cannot leave out.
template <class T>
class Required {
 public:
  template <std::convertible_to<T> From>
  constexpr Required(From value) : value_(value) {}
  Required(const Required&) = delete;
  Required& operator=(const Required&) = delete;

  constexpr operator T() const { return value_; }

 private:
  T value_;
};

struct Function {
  /// Made from one generic lambda, or from two that differ.
  struct Enclosures {
    Span (*of_span)(const Span&);
    Interval (*of_interval)(const Interval&);

    template <class Generic>
    constexpr Enclosures(Generic both) : Enclosures(both, both) {}
    constexpr Enclosures(decltype(of_span) first, decltype(of_interval) second)
        : of_span(first), of_interval(second) {}
  };

  enum class Zeros { kNone, kOnlyAtZero, kElsewhere };

  std::string_view name;
  /// A condition that is true exactly where the function is defined.
  Required<Term (*)(Term x)> domain;
  /// A simpler term for the value at a constant that is not known to be outside the domain, if
  /// there is one.
  Required<Term (*)(Term x)> exact_value;
  /// NaN outside the domain. It only guides searches.
  Required<double (*)(double x)> in_double;
  /// With the promises that span.hpp and interval.hpp make of their own functions.
  Enclosures enclosure;
  /// f′(x), given f(x). Where it and f(x) are both defined, f has this derivative. It is undefined
  /// everywhere unless f is continuous on its domain.
  Required<Term (*)(Term x, Term value)> derivative;
  /// The limit as x tends to an infinity, or to a point outside the domain. Unknown for other x.
  Required<Tendency (*)(const Tendency& x)> at_ends;
  Required<Zeros> zeros;
  /// Of an enclosure on a Span, in the units of Work.
  Required<int> cost;
  /// Null if Coq's libraries lack it.
  Required<const char*> coq_name;

  // Laws for the normal form. Leaving one out loses only proofs.

  /// The same number in other functions, wherever f(x) is defined.
  Term (*expansion)(Term x) = nullptr;
  /// f(x + 1) for x > 0, given f(x).
  Term (*successor)(Term x, Term value) = nullptr;

  [[nodiscard]] bool is_total() const;
};

inline Span bounds_of(const Span& x) { return x; }
Span bounds_of(const Interval& x);

/// Those that a claim can name.
std::vector<const Function*> all_functions();

/// A condition that implies u ≠ 0 where u is defined. The converse holds too, unless u has a power
/// whose exponent may be 0.
Term non_zero(Term u);

/// What the records share.
namespace fn {

using Family = std::span<const Function* const>;
extern const Family kPiecewise, kExponential, kTrigonometric, kSpecial;

inline constexpr int kArithmeticCost = 15;
inline constexpr int kElementaryCost = 1500;
inline constexpr int kSpecialCost = 15'000;
inline constexpr double kNan = std::numeric_limits<double>::quiet_NaN();

Term everywhere(Term x);
Term no_exact_value(Term x);
Term no_derivative(Term x, Term value);
Tendency no_limit(const Tendency& x);
/// To the infinity of the same sign.
Tendency follows_argument(const Tendency& x);
/// To +∞ from both.
Tendency grows_both_ways(const Tendency& x);
/// To these values at −∞ and at +∞.
Tendency levels_off(const Tendency& x, Term left, Term right);

/// An `exact_value` that knows one point.
template <int kArgument, int kValue>
Term only_value(Term x) {
  return x->is(kArgument) ? kValue : Term();
}

}  // namespace fn
}  // namespace lemmata::language

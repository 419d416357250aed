#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "lemmata/certify/linear_algebra.hpp"
#include "lemmata/engine/case.hpp"

namespace lemmata {

/// How far rounding may move the two sides of an assertion: roundings·u·condition·scale, at unit
/// roundoff u. Derive it from the case; a tier that strays further fails the claim.
struct Accuracy {
  double scale;      ///< The size of the terms that the sides are made from.
  double roundings;  ///< The length of the computation.
  double condition;  ///< How much it magnifies a rounding.

  Accuracy() = default;
  template <class Scale, class Roundings, class Condition = double>
  Accuracy(const Scale& size, const Roundings& count, const Condition& magnification = 1)
      : scale(as_double(size)), roundings(as_double(count)), condition(as_double(magnification)) {}

  /// The error relative to the scale, in units of u.
  [[nodiscard]] double growth() const { return roundings * condition; }

  /// The tolerance of the fast tier.
  [[nodiscard]] double resolution() const { return growth() * unit_roundoff<double>() * scale; }

 private:
  template <class T>
  static double as_double(const T& x) {
    if constexpr (std::is_arithmetic_v<T>) {
      return static_cast<double>(x);
    } else {
      return to_double(x);
    }
  }
};

enum class Relation { kAtMost, kAtLeast, kEqual, kTiersAgree };

template <class T>
struct Assertion {
  std::string name;
  Relation relation;
  T measured;
  T predicted;
  Accuracy accuracy;
};

/// x < y, for guarding what a hypothesis covers. For intervals it is true only if that is certain,
/// so `false` does not show x ≥ y: never put an assertion in the `else` branch.
inline bool surely_less(double x, double y) { return x < y; }
inline bool surely_less(const Real& x, const Real& y) { return x < y; }
bool surely_less(const Interval& x, const Interval& y);

/// How often intervals have left a surely_less undecided on this thread. If that rises during a
/// trial, assertions may have been skipped that do apply.
std::size_t undecided_guards();

/// One case in one arithmetic. A statement reads its inputs from the trial and makes its assertions
/// to it. A case that leads to no assertion did not meet the hypotheses, and is not counted.
///
/// The readers that name a domain check it exactly, and throw std::domain_error outside it.
template <class T>
class Trial {
 public:
  explicit Trial(const Case& inputs) : inputs_(&inputs) {}

  [[nodiscard]] const Case& inputs() const { return *inputs_; }

  [[nodiscard]] T scalar(std::string_view name) const;
  [[nodiscard]] int integer(std::string_view name) const;
  [[nodiscard]] Vector<T> vector(std::string_view name) const;
  [[nodiscard]] Matrix<T> matrix(std::string_view name) const;

  [[nodiscard]] T positive(std::string_view name) const;
  /// In (0, 1).
  [[nodiscard]] T fraction(std::string_view name) const;
  /// Non-negative, with sum 1.
  [[nodiscard]] Vector<T> distribution(std::string_view name) const;
  /// Each row is a distribution.
  [[nodiscard]] Matrix<T> stochastic(std::string_view name) const;
  /// Each column has norm at most `radius`.
  [[nodiscard]] Matrix<T> columns_in_ball(std::string_view name, double radius) const;

  // A name identifies a part of the statement in figures and plots. It may be used many times.
  void at_most(std::string_view name, const T& measured, const T& bound, const Accuracy& accuracy);
  void at_least(std::string_view name, const T& measured, const T& bound, const Accuracy& accuracy);
  void equal(std::string_view name, const T& measured, const T& predicted,
             const Accuracy& accuracy);
  void equal(std::string_view name, const Matrix<T>& measured, const Matrix<T>& predicted,
             const Accuracy& accuracy);

  /// Predicts nothing, but holds the fast tier's value to the reference tier's.
  void tiers_agree(std::string_view name, const T& value, const Accuracy& accuracy);
  void tiers_agree(std::string_view name, const Matrix<T>& values, const Accuracy& accuracy);

  [[nodiscard]] std::vector<Assertion<T>> assertions() && { return std::move(assertions_); }

 private:
  const Case* inputs_;
  std::vector<Assertion<T>> assertions_;
};

extern template class Trial<double>;
extern template class Trial<Real>;
extern template class Trial<Interval>;

template <class Function>
concept TakesTrials = std::invocable < const Function&,
        Trial<double>
& > ;

/// A statement in each arithmetic, made from one function that is generic in the scalar.
struct Statement {
  std::function<void(Trial<double>&)> fast;
  std::function<void(Trial<Real>&)> reference;
  std::function<void(Trial<Interval>&)> certified;

  template <TakesTrials Generic>
  Statement(const Generic& statement)
      : fast(statement), reference(statement), certified(statement) {}

  /// For an algorithm that branches on its values, and so cannot run on intervals. Nothing can
  /// confirm a violation then: it is reported, and the verdict is inconclusive.
  template <class Generic>
  static Statement uncertified(const Generic& statement) {
    Statement result;
    result.fast = statement;
    result.reference = statement;
    return result;
  }

 private:
  Statement() = default;
};

/// What `statement` asserts about `inputs`.
template <class T>
std::vector<Assertion<T>> evaluate(const std::function<void(Trial<T>&)>& statement,
                                   const Case& inputs) {
  Trial<T> trial(inputs);
  statement(trial);
  return std::move(trial).assertions();
}

}  // namespace lemmata

#pragma once

#include <functional>
#include <map>
#include <optional>
#include <vector>

#include "lemmata/language/core/evaluate/matrices.hpp"

namespace lemmata::language {

/// Evaluates a problem's expressions in one of the scalars of arithmetic.hpp. A definition is
/// evaluated where it is first used, and kept until a variable that it reads is bound again.
template <class S>
class Evaluator {
 public:
  using V = Value<S>;

  struct Comparison {
    const Expr* expr = nullptr;
    S low{};  ///< The side that should be the lower one.
    S high{};
    int row = 0;  ///< Of matrices that are not equal: an entry that differs, counted from 1.
    int col = 0;  ///< 0 for vectors.
  };

  /// It spends from the thread's budget, and so may throw OutOfTime.
  explicit Evaluator(const Problem& problem);

  void bind(int variable, V value);
  [[nodiscard]] const V& bound(int variable) const { return values_[variable]; }

  /// With these values for the parameters and counters around it.
  V evaluate(const Expr& expr, std::vector<V> locals = {});
  S scalar(const Expr& expr) { return Matrices<S>::scalar(expr, evaluate(expr)); }

  /// Whether `x` lies between the variable's bounds.
  S within(const Variable& variable, const S& x);
  /// Whether `start` is true, and then each assumption in turn.
  S assumptions(S start);
  std::pair<int, int> shape_of(const Variable& variable);

  /// Gives `prob` and `mean` their values.
  std::function<S(const Expr&, const std::vector<V>& locals)> expectation;
  /// If set, it may replace the value of a built-in function that has an undefined entry.
  std::function<void(const Expr&, const std::vector<V>& locals, V& value)> second_attempt;
  /// The latest comparison of numbers.
  Comparison compared;
  /// Operations so far. Past `most_steps` it throws Unevaluable.
  std::int64_t steps = 0;
  std::int64_t most_steps = 200'000'000;

 private:
  /// A fold so far, which the next one over a longer range can carry on.
  struct Partial {
    Variables uses = 0;
    long from = 0;
    long to = 0;
    std::optional<V> value;
  };

  V value_of(const Expr& expr);
  V compute(const Expr& expr);
  V operation(const Expr& expr);
  V entrywise(const Expr& expr);
  V builtin(const Expr& expr);
  std::vector<V> arguments_of(const Expr& expr);
  V choice(const Expr& expr);
  V defined(const Expr& expr);
  V call(const Expr& body, std::vector<V> arguments);
  V list(const Expr& expr, const std::vector<V>& items);
  V subscript(const Expr& expr);
  const V* stored(const Expr& expr);
  const V& keep(int definition, long n, V value);
  void require_steps(double count) const;
  void count_steps(std::int64_t count);

  // In repetition.cpp.
  V element(const Expr& expr, long n);
  V fold(const Expr& expr);
  V empty_fold(const Expr& expr);
  V at_counter(const Expr& body, long k);

  // In shapes.cpp.
  int value_of(const Size& size);
  V filled(const Expr& expr, const S& entry);
  V identity_like(const Expr& expr);
  V undefined_like(const Expr& expr, const S& undefined);

  const Problem& problem_;
  std::vector<V> values_;
  std::vector<V> locals_;
  std::vector<std::map<long, V>> memory_;  ///< By definition; a plain value is element 0.
  std::vector<std::int64_t> kept_;         ///< By definition, the numbers in its memory.
  std::vector<Partial> partials_;
  std::int64_t all_kept_ = 0;
  std::int64_t held_ = 0;  ///< The numbers in the values that wait for an operation.
  std::int64_t next_check_ = 0;
  int depth_ = 0;
};

extern template class Evaluator<double>;
extern template class Evaluator<Span>;
extern template class Evaluator<Term>;

}  // namespace lemmata::language

#pragma once

#include <cstdint>
#include <functional>
#include <initializer_list>
#include <vector>

#include "lemmata/numeric/random.hpp"

namespace lemmata {

/// The words behind one generated case. The same tape gives the same case.
using Tape = std::vector<std::uint64_t>;

/// Where a generator gets its decisions. Each takes one word, and a word that is smaller, or has
/// fewer leading bits, gives a simpler value: that is all that shrinking needs to know. So put the
/// simplest alternative first.
class Choices {
 public:
  explicit Choices(std::function<std::uint64_t()> source) : source_(std::move(source)) {}

  static Choices drawn_from(Stream stream) {
    return Choices([stream]() mutable { return stream.word(); });
  }

  /// Plays `tape` again, then zeros.
  static Choices replaying(Tape tape) {
    return Choices([tape = std::move(tape), next = std::size_t{0}]() mutable {
      return next < tape.size() ? tape[next++] : 0;
    });
  }

  /// Uniform on low, ..., high.
  int integer(int low, int high) {
    return static_cast<int>(low + to_index(next(), std::int64_t{high} - low + 1));
  }

  /// Uniform on [low, high). Like every real draw, it has a whole mantissa until it is shrunk.
  double real(double low, double high);

  /// In [low, high) with a uniform logarithm. `low` is positive.
  double magnitude(double low, double high);

  /// Uniform on (−bound, bound), simplest at 0.
  double centred(double bound);

  /// In (0, 1), often within 2^(−closest) of an end; simplest at ½.
  double fraction(int closest);

  /// True with this probability; simplest when false.
  bool chance(double probability) { return to_fraction(next()) >= 1 - probability; }

  template <class Value>
  Value one_of(std::initializer_list<Value> values) {
    return values.begin()[integer(0, static_cast<int>(values.size()) - 1)];
  }

  /// For draws in bulk, which are not worth shrinking one by one.
  Stream stream() { return Stream(next()); }

  [[nodiscard]] const Tape& tape() const { return tape_; }

 private:
  std::uint64_t next() { return tape_.emplace_back(source_()); }

  std::function<std::uint64_t()> source_;
  Tape tape_;
};

}  // namespace lemmata

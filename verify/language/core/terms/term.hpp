#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lemmata/certify/rational.hpp"
#include "lemmata/language/core/terms/op.hpp"

namespace lemmata {
class Interval;
}

namespace lemmata::language {

/// A set of variables, one bit for each.
using Variables = std::uint64_t;
inline constexpr int kMostVariables = 64;
constexpr Variables only(int variable) { return Variables{1} << variable; }

struct Node;

/// An exact scalar expression. Equal expressions are the same object, which lives as long as the
/// TermPool it was made in. A term is defined exactly where the expression as written is.
class Term {
 public:
  Term() = default;
  explicit Term(const Node* node) : node_(node) {}
  Term(int n) : Term(Rational(n)) {}
  explicit Term(const Rational& value);

  const Node* operator->() const { return node_; }
  explicit operator bool() const { return node_ != nullptr; }
  bool operator==(const Term& other) const = default;
  /// Arguments come before what is made from them.
  bool operator<(const Term& other) const;

 private:
  const Node* node_ = nullptr;
};

struct Node {
  Op op;
  std::array<Term, 3> args;
  int id = 0;
  int depth = 0;
  Variables uses = 0;
  bool total = true;              ///< Known to be defined everywhere.
  std::optional<Rational> value;  ///< Of a kConstant.
  std::string text;               ///< What is kUndefined, or names what is kEnclosed.

  // Caches. Without variables `span` is final; with them it belongs to the Encloser `span_owner`.
  mutable Span span;
  mutable std::uint64_t span_owner = 0;
  mutable std::shared_ptr<const Interval> interval;
  mutable int interval_bits = 0;
  mutable std::vector<Term> derivatives;

  [[nodiscard]] bool is_closed() const { return uses == 0; }
  [[nodiscard]] bool depends_on(int variable) const { return (uses & only(variable)) != 0; }
  [[nodiscard]] bool is(int n) const { return value && *value == n; }
  [[nodiscard]] bool is_integer() const { return value && denominator(*value) == 1; }
};

inline bool Term::operator<(const Term& other) const { return node_->id < other.node_->id; }

/// Owns the terms that this thread makes until the end of its scope. Past a few million of them, or
/// a depth of a few thousand with variables, making one throws Unevaluable.
class TermPool {
 public:
  struct Store;
  /// Keeps the terms of a pool alive past its scope.
  using Terms = std::shared_ptr<Store>;

  TermPool();
  /// Takes up an earlier pool again. Only one thread at a time may have it open.
  explicit TermPool(Terms terms);
  ~TermPool();
  TermPool(const TermPool&) = delete;
  TermPool& operator=(const TermPool&) = delete;

  /// Counts memory that the thread's terms are about to hold, or throws Unevaluable.
  static void reserve(std::int64_t bytes);

  static Terms current_terms();

 private:
  Terms store_;
  Store* outer_;
};

Term variable(int index);
Term undefined(const std::string& operation);
/// The same `name` must always mean the same number.
Term enclosed(const std::string& name, const Span& span, std::shared_ptr<const Interval> interval);

/// The operation, with rational arguments folded exactly.
Term make(Op op, Term a = {}, Term b = {}, Term c = {});

inline Term operator-(Term a) { return make(Op::kNeg, a); }
inline Term operator+(Term a, Term b) { return make(Op::kAdd, a, b); }
inline Term operator-(Term a, Term b) { return make(Op::kSub, a, b); }
inline Term operator*(Term a, Term b) { return make(Op::kMul, a, b); }
inline Term operator/(Term a, Term b) { return make(Op::kDiv, a, b); }
inline Term pow(Term a, Term b) { return make(Op::kPow, a, b); }

/// Each once, arguments first.
std::vector<Term> subterms(Term term);

/// `term` with each first of a pair replaced by the second, all at once.
Term replace(Term term, const std::vector<std::pair<Term, Term>>& replacements);

/// `term` with variable i replaced by point[i].
Term at_point(Term term, const std::vector<Term>& point);

Span to_span(const Rational& x);

/// Whether to_text can write it, at a length that someone could read.
bool is_writable(Term term);

/// As it could be typed, with x0, x1 and so on for the variables.
std::string to_text(Term term);

}  // namespace lemmata::language

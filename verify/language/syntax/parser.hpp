#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "lemmata/language/core/tree.hpp"
#include "lemmata/language/syntax/tokens.hpp"

namespace lemmata::language {

/// Reads expressions from tokens. The problem already names all its variables and definitions, and
/// a definition with no rules yet may not be used unless it is a sequence.
class Parser {
 public:
  Parser(Tokens& tokens, Problem& problem, std::filesystem::path folder,
         std::vector<std::string> locals = {})
      : tokens_(tokens),
        problem_(problem),
        folder_(std::move(folder)),
        locals_(std::move(locals)) {}

  /// A number, a matrix or a condition.
  Expr anything(bool in_a_list = false);
  Expr number();
  Expr condition();
  /// A number or a matrix, up to the next comparison.
  Expr side();

 private:
  /// Counts one level of recursion while it lives.
  class Nesting {
   public:
    explicit Nesting(Parser& parser);
    ~Nesting() { --parser_.nesting_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

   private:
    Parser& parser_;
  };

  /// What a product has had since its last sign.
  struct Factors {
    std::optional<std::size_t> divisor;  ///< Where it begins, if that sign divides.
    bool follow_bars = false;            ///< Something other than bars came after |x|.
  };

  /// An exponent or a radicand without brackets, which a reader may take to go on.
  struct Reach {
    std::size_t begin;
    std::size_t end;
    bool past_a_space;
  };

  Expr conjunction();
  Expr negation();
  Expr comparisons();
  [[nodiscard]] Expr comparison(const std::string& sign, const Expr& left, const Expr& right) const;
  Expr rounds_to(const Expr& value);
  Expr sum();
  Expr product();
  Expr signed_power();
  Expr exponent();
  Expr postfix();
  Expr primary();
  Expr item();
  Expr subscript();

  // In notation.cpp.
  [[nodiscard]] bool starts_a_factor() const;
  Expr beside(Expr left, const Excerpt& start, Factors& factors);
  Expr between_bars();
  Expr root();
  std::optional<Expr::Notation> accept_transpose();

  // In names.cpp.
  [[nodiscard]] bool is_users(const std::string& name) const;
  Expr dotted(const Token& name);
  Expr named(const Token& name);
  Expr use_of(const Token& name, int definition);
  Expr call(const Token& name);
  Expr over_range(const Token& name, Op op);
  Expr choice(const Token& name);
  Expr load(const Token& name);
  Expr expectation(const Token& name);
  std::vector<Expr> arguments(const Token& name, std::size_t least, std::size_t most);
  [[nodiscard]] BadInput unknown_name(const Token& name, bool called) const;

  /// A node that runs from `start` to the last token taken.
  [[nodiscard]] Expr node(Expr::Kind kind, const Excerpt& start, std::vector<Expr> args = {}) const;
  [[nodiscard]] Expr operation(Op op, const Excerpt& start, std::vector<Expr> args) const;
  [[nodiscard]] Expr built_in(Builtin builtin, const Excerpt& start, std::vector<Expr> args) const;
  [[nodiscard]] Expr constant(const Rational& value, const Excerpt& start) const;

  Tokens& tokens_;
  Problem& problem_;
  std::filesystem::path folder_;
  std::vector<std::string> locals_;
  int nesting_ = 0;
  std::string open_bar_;  ///< The bar that waits for its partner, within the innermost brackets.
  std::optional<Reach> reach_;
  bool in_a_list_ = false;  ///< Whether the innermost brackets are those of a list.
};

/// Moves its arguments into a list.
template <class... Exprs>
std::vector<Expr> list_of(Exprs... exprs) {
  std::vector<Expr> list;
  (list.push_back(std::move(exprs)), ...);
  return list;
}

}  // namespace lemmata::language

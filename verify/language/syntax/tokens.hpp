#pragma once

#include <string>
#include <vector>

#include "lemmata/certify/rational.hpp"
#include "lemmata/language/core/source.hpp"

namespace lemmata::language {

struct Token {
  enum class Kind { kNumber, kSuperscript, kName, kSymbol, kString, kEnd };

  Kind kind;
  std::string text;  ///< In its plain spelling: "<=" for ≤. A keyword is a symbol.
  Excerpt where;
};

/// The tokens of one source, read from left to right. Mistakes throw BadInput.
class Tokens {
 public:
  explicit Tokens(const Source& source);

  [[nodiscard]] const Token& peek(std::size_t ahead = 0) const;
  [[nodiscard]] bool at(std::string_view symbol, std::size_t ahead = 0) const;
  [[nodiscard]] const Token& last() const { return tokens_.at(next_ - 1); }
  /// Whether the last token taken is this symbol.
  [[nodiscard]] bool follows(std::string_view symbol) const;
  const Token& take();
  bool accept(std::string_view symbol);
  void expect(std::string_view symbol);
  const Token& expect_name();
  void expect_end() const;

  /// From `start` to the last token taken.
  [[nodiscard]] Excerpt since(Excerpt start) const;

  /// Names what was `wanted` and what came instead, with a suggestion for the common slips.
  [[nodiscard]] BadInput unexpected(std::string_view wanted) const;

 private:
  std::vector<Token> tokens_;
  std::size_t next_ = 0;
};

bool is_hexadecimal(const Token& number);

/// Of a number or a superscript.
Rational value_of(const Token& number);

}  // namespace lemmata::language

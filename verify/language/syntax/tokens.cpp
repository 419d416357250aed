#include "lemmata/language/syntax/tokens.hpp"

#include <array>
#include <cctype>

#include <boost/algorithm/string/replace.hpp>
#include <fmt/format.h>

#include "lemmata/inputs/decimal.hpp"

namespace lemmata::language {
namespace {

using Pair = std::pair<std::string_view, std::string_view>;

constexpr std::size_t kMostBytes = 1 << 20;

/// As typed, and plain. A longer one comes before its own beginning.
constexpr auto kSymbols = std::to_array<Pair>(
    {{"**", "^"},  {".**", ".^"}, {".*", ".*"}, {"./", "./"}, {".^", ".^"}, {"∥", "‖"},
     {"=>", "=>"}, {"⇒", "=>"},   {"⟹", "=>"},  {"≼", "⪯"},   {"≽", "⪰"},   {"∣", "|"},
     {"<=", "<="}, {">=", ">="},  {"==", "=="}, {"!=", "!="}, {"~=", "~="}, {"..", ".."},
     {"≤", "<="},  {"⩽", "<="},   {"≥", ">="},  {"⩾", ">="},  {"≠", "!="},  {"≈", "~="},
     {"−", "-"},   {"–", "-"},    {"×", "*"},   {"·", "*"},   {"⋅", "*"},   {"∗", "*"},
     {"′", "'"},   {"’", "'"},    {"ᵀ", "'"},   {"∞", "inf"}, {"∈", "in"}});

constexpr auto kKeywords = std::to_array<std::string_view>({"in", "and", "or", "not", "if", "inf"});

constexpr auto kAdvice = std::to_array<Pair>({{"=", "Write '==' to compare."},
                                              {"!", "Write 'not'."},
                                              {"&", "Write 'and'."},
                                              {"{", "Group with ( and )."},
                                              {"@", "The matrix product is '*'."},
                                              {"\\", "LaTeX is not read: write sqrt(x), a/b, <=."},
                                              {";", "Write a matrix as [[1, 2], [3, 4]]."}});

bool is_digit(std::string_view text, std::size_t i) {
  return i < text.size() && text[i] >= '0' && text[i] <= '9';
}

std::size_t character_length(std::string_view text) {
  std::size_t length = 1;
  while (length < text.size() && (text[length] & 0xC0) == 0x80) ++length;
  return length;
}

/// Latin, Greek and Cyrillic letters, subscripts, ℓ and the mathematical alphabets.
bool starts_with_letter(std::string_view text) {
  if (text.empty() || text.starts_with("×") || text.starts_with("÷")) return false;
  const auto byte = static_cast<unsigned char>(text[0]);
  if (byte < 0x80) return std::isalpha(byte) != 0 || byte == '_';
  return (byte >= 0xC3 && byte <= 0xD3) || text.starts_with("\xE2\x82") || text.starts_with("ℓ") ||
         text.starts_with("µ") || text.starts_with("\xF0\x9D");
}

/// A dot that starts '..' or an operator, as in 1./v, is no part of a number.
bool has_decimal_point(std::string_view text, std::size_t i) {
  return text.substr(i).starts_with('.') &&
         text.substr(i + 1, 1).find_first_of(".*/^") == std::string_view::npos;
}

/// The end of the exponent that starts at n with one of these letters, or n if none does.
std::size_t past_exponent(std::string_view text, std::size_t n, std::string_view letters) {
  if (n == text.size() || letters.find(text[n]) == std::string_view::npos) return n;
  std::size_t exponent = n + 1;
  for (const std::string_view sign : {"+", "-", "−"}) {
    if (text.substr(n + 1).starts_with(sign)) exponent += sign.size();
  }
  if (!is_digit(text, exponent)) return n;
  while (is_digit(text, exponent)) ++exponent;
  return exponent;
}

/// 0 unless the text starts with a number such as 0x1.8p-3.
std::size_t hexadecimal_length(std::string_view text) {
  if (!text.starts_with("0x") && !text.starts_with("0X")) return 0;
  const auto past_digits = [text](std::size_t from) {
    return std::min(text.find_first_not_of("0123456789abcdefABCDEF", from), text.size());
  };
  std::size_t n = past_digits(2);
  if (n == 2) return 0;
  if (has_decimal_point(text, n)) n = past_digits(n + 1);
  return past_exponent(text, n, "pP");
}

std::size_t number_length(std::string_view text) {
  if (const std::size_t n = hexadecimal_length(text); n > 0) return n;
  std::size_t n = 0;
  while (is_digit(text, n)) ++n;
  if (has_decimal_point(text, n)) ++n;
  while (is_digit(text, n)) ++n;
  return past_exponent(text, n, "eE");
}

/// The whole number that starts the text in superscript, in plain digits, and its length.
std::pair<std::string, std::size_t> superscript_of(std::string_view text) {
  constexpr auto kDigits =
      std::to_array<std::string_view>({"⁰", "¹", "²", "³", "⁴", "⁵", "⁶", "⁷", "⁸", "⁹"});
  constexpr std::string_view kMinus = "⁻";
  std::string plain = text.starts_with(kMinus) ? "-" : "";
  std::size_t length = plain.size() * kMinus.size();
  while (true) {
    const auto* digit = std::ranges::find_if(
        kDigits, [&](std::string_view typed) { return text.substr(length).starts_with(typed); });
    if (digit == kDigits.end()) return {plain, plain == "-" ? 0 : length};
    plain += static_cast<char>('0' + (digit - kDigits.begin()));
    length += digit->size();
  }
}

Token read_token(const std::shared_ptr<const Source>& source, std::size_t begin) {
  const std::string_view rest = std::string_view(source->text).substr(begin);
  const auto token = [&](Token::Kind kind, std::string_view text, std::size_t length) {
    return Token{kind, std::string(text), {source, begin, begin + length}};
  };
  if (rest.starts_with("!==")) return token(Token::Kind::kSymbol, "!", 1);
  for (const auto& [typed, plain] : kSymbols) {
    if (rest.starts_with(typed)) return token(Token::Kind::kSymbol, plain, typed.size());
  }
  if (is_digit(rest, 0) || (rest[0] == '.' && is_digit(rest, 1))) {
    const std::string typed(rest.substr(0, number_length(rest)));
    return token(Token::Kind::kNumber, boost::replace_first_copy(typed, "−", "-"), typed.size());
  }
  if (const auto [power, length] = superscript_of(rest); length > 0)
    return token(Token::Kind::kSuperscript, power, length);
  if (rest[0] == '"') {
    const std::size_t close = rest.find('"', 1);
    if (close == std::string_view::npos)
      throw Excerpt{source, begin, begin + 1}.error("this quote is not closed.");
    return token(Token::Kind::kString, rest.substr(1, close - 1), close + 1);
  }
  std::size_t length = character_length(rest);
  if (!starts_with_letter(rest)) return token(Token::Kind::kSymbol, rest.substr(0, length), length);
  while (starts_with_letter(rest.substr(length)) || is_digit(rest, length)) {
    length += character_length(rest.substr(length));
  }
  const std::string_view name = rest.substr(0, length);
  const bool is_keyword = std::ranges::find(kKeywords, name) != kKeywords.end();
  return token(is_keyword ? Token::Kind::kSymbol : Token::Kind::kName, name, length);
}

std::size_t space_length(std::string_view text) {
  for (const std::string_view space : {" ", "\t", "\n", "\r", "\u00A0", "\u2009", "\u202F"}) {
    if (text.starts_with(space)) return space.size();
  }
  return 0;
}

/// In a text that has a factorial, n!=m may be meant as one more.
void refuse_factorial_equations(const std::vector<Token>& tokens) {
  const auto is = [](const Token& token, std::string_view symbol) {
    return token.kind == Token::Kind::kSymbol && token.where.text() == symbol;
  };
  if (std::ranges::none_of(tokens, [&](const Token& token) { return is(token, "!"); })) return;
  for (std::size_t i = 1; i < tokens.size(); ++i) {
    if (is(tokens[i], "!=") && tokens[i].where.begin == tokens[i - 1].where.end)
      throw tokens[i].where.error("this can be read in two ways. Write 'a! == b' or 'a != b'.");
  }
}

Rational value_of_hexadecimal(const Token& number) {
  constexpr int kLargestPowerOfTwo = 33'000;
  const std::size_t p = std::min(number.text.find_first_of("pP"), number.text.size());
  long shift = p == number.text.size() ? 0 : std::strtol(&number.text[p + 1], nullptr, 10);
  if (shift < -kLargestPowerOfTwo || shift > kLargestPowerOfTwo)
    throw number.where.error(fmt::format("an exponent may be at most {}.", kLargestPowerOfTwo));
  std::string digits = number.text.substr(0, p);
  if (const std::size_t point = digits.find('.'); point != std::string::npos)
    shift -= 4 * static_cast<long>(digits.erase(point, 1).size() - point);
  using Integer = boost::multiprecision::mpz_int;
  return {Integer(digits) << std::max(shift, 0L), Integer(1) << std::max(-shift, 0L)};
}

}  // namespace

Tokens::Tokens(const Source& source) {
  if (source.text.size() > kMostBytes) {
    throw BadInput(
        fmt::format("{}: an expression may have at most {} bytes.", source.origin, kMostBytes));
  }
  const auto shared = std::make_shared<const Source>(source);
  std::size_t at = 0;
  while (at < source.text.size()) {
    const std::size_t space = space_length(std::string_view(source.text).substr(at));
    at = space > 0 ? at + space : tokens_.emplace_back(read_token(shared, at)).where.end;
  }
  refuse_factorial_equations(tokens_);
  at = tokens_.empty() ? 0 : tokens_.back().where.end;
  tokens_.push_back({Token::Kind::kEnd, "", {shared, at, at}});
}

const Token& Tokens::peek(std::size_t ahead) const {
  return tokens_[std::min(next_ + ahead, tokens_.size() - 1)];
}

bool Tokens::at(std::string_view symbol, std::size_t ahead) const {
  return peek(ahead).kind == Token::Kind::kSymbol && peek(ahead).text == symbol;
}

bool Tokens::follows(std::string_view symbol) const {
  return next_ > 0 && last().kind == Token::Kind::kSymbol && last().text == symbol;
}

const Token& Tokens::take() {
  const Token& token = peek();
  if (token.kind != Token::Kind::kEnd) ++next_;
  return token;
}

bool Tokens::accept(std::string_view symbol) {
  const bool found = at(symbol);
  if (found) take();
  return found;
}

void Tokens::expect(std::string_view symbol) {
  if (!accept(symbol)) throw unexpected(fmt::format("'{}'", symbol));
}

const Token& Tokens::expect_name() {
  if (peek().kind != Token::Kind::kName) throw unexpected("a name");
  return take();
}

void Tokens::expect_end() const {
  if (peek().kind != Token::Kind::kEnd) throw unexpected("an operator or the end");
}

Excerpt Tokens::since(Excerpt start) const {
  start.end = std::max(start.begin, tokens_[std::max<std::size_t>(next_, 1) - 1].where.end);
  return start;
}

BadInput Tokens::unexpected(std::string_view wanted) const {
  const Token& found = peek();
  if (found.kind == Token::Kind::kEnd)
    return found.where.error(fmt::format("expected {}, but the text ends.", wanted));
  std::string message = fmt::format("expected {}, not '{}'.", wanted, found.where.text());
  for (const auto& [symbol, advice] : kAdvice) {
    if (at(symbol)) message += fmt::format(" {}", advice);
  }
  return found.where.error(message);
}

bool is_hexadecimal(const Token& number) { return hexadecimal_length(number.text) > 0; }

Rational value_of(const Token& number) {
  if (is_hexadecimal(number)) return value_of_hexadecimal(number);
  if (std::optional<Rational> value = exact_decimal(number.text)) return std::move(*value);
  throw number.where.error(fmt::format("an exponent may be at most {}.", kLargestPowerOfTen));
}

}  // namespace lemmata::language

#include "lemmata/reports/page/math.hpp"

#include <algorithm>
#include <array>
#include <cctype>

#include <fmt/format.h>
#include <kainjow/mustache.hpp>

namespace lemmata {
namespace {

/// In bytes. It also bounds the depth, and the work on brackets that never close.
constexpr std::size_t kLongestScript = 80;

bool is_alphanumeric(char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0; }
bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_lower(char c) { return c >= 'a' && c <= 'z'; }
bool is_word(char c) { return is_alphanumeric(c) || c == '_'; }
bool is_continuation(char c) { return (c & 0xc0) == 0x80; }

/// Where the run of such characters from `at` ends.
std::size_t skip(std::string_view text, std::size_t at, bool (*belongs)(char)) {
  while (at < text.size() && belongs(text[at])) ++at;
  return at;
}

/// Whether a word is a name from a program, and not a symbol with its subscript.
bool is_name(std::string_view word) {
  constexpr auto kOperators = std::to_array<std::string_view>(
      {"sup", "inf", "max", "min", "lim", "log", "argmax", "argmin"});
  const std::string_view stem = word.substr(0, word.find('_'));
  if (stem.size() == word.size()) return false;
  if (std::ranges::count(word, '_') > 1) return true;
  if (stem.empty() || std::ranges::count(kOperators, stem) > 0) return false;
  return is_digit(stem.back()) ||
         (stem.size() > 1 && is_lower(stem.back()) && is_lower(stem[stem.size() - 2]));
}

/// The length of the bracketed group that `text` starts with, or 0.
std::size_t group_length(std::string_view text) {
  if (!text.starts_with('(') && !text.starts_with('{')) return 0;
  const char close = text[0] == '(' ? ')' : '}';
  int depth = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (text[i] == text[0]) ++depth;
    if (text[i] == close && --depth == 0) return i + 1;
  }
  return 0;
}

/// The length of the number, word or symbol that `text` starts with, with its sign, or 0.
std::size_t token_length(std::string_view text) {
  constexpr std::string_view kMinus = "−";
  std::size_t start = text.starts_with('-') ? 1 : 0;
  if (text.starts_with(kMinus)) start = kMinus.size();
  if (start == text.size()) return 0;
  if (is_digit(text[start])) {
    const std::size_t end = skip(text, start, is_digit);
    const bool has_fraction = end + 1 < text.size() && text[end] == '.' && is_digit(text[end + 1]);
    return has_fraction ? skip(text, end + 1, is_digit) : end;
  }
  if (text.starts_with("L¹")) return std::string_view("L¹").size();
  if (is_alphanumeric(text[start])) return skip(text, start, is_alphanumeric);
  if (text[start] == '*') return start + 1;
  if (static_cast<unsigned char>(text[start]) < 0x80) return 0;
  // A Greek letter keeps its own index and its star, as in D_κc and E_π*.
  const std::size_t end = skip(text, skip(text, start + 1, is_continuation), is_lower);
  return text.substr(end).starts_with('*') ? end + 1 : end;
}

/// Appends the script that the `_` or `^` at `at` opens, and returns where it ends. Returns `at` if
/// there is none.
std::size_t append_script(std::string_view text, std::size_t at, std::string& html) {
  if (at == 0 || text[at - 1] == ' ') return at;
  const std::string_view rest = text.substr(at + 1, kLongestScript);
  const std::size_t group = group_length(rest);
  const std::size_t length = group > 0 ? group : token_length(rest);
  if (length == 0 || length == kLongestScript) return at;
  html += fmt::format("<{0}>{1}</{0}>", text[at] == '_' ? "sub" : "sup",
                      math_to_html(group > 0 ? rest.substr(1, group - 2) : rest.substr(0, length)));
  return at + 1 + length;
}

}  // namespace

std::string escape_html(std::string_view text) {
  return kainjow::mustache::html_escape(std::string(text));
}

std::string math_to_html(std::string_view text) {
  std::string html;
  std::size_t copied = 0;
  std::size_t at = 0;
  while ((at = text.find_first_of("_^", at)) != std::string_view::npos) {
    std::size_t word_start = at;
    while (word_start > copied && is_word(text[word_start - 1])) --word_start;
    const std::size_t word_end = skip(text, at, is_word);
    if (text[at] == '_' && is_name(text.substr(word_start, word_end - word_start))) {
      at = word_end;
      continue;
    }
    html += escape_html(text.substr(copied, at - copied));
    copied = append_script(text, at, html);
    at = std::max(copied, at + 1);
  }
  return html + escape_html(text.substr(copied));
}

}  // namespace lemmata

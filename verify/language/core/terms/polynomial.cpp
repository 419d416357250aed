#include "lemmata/language/core/terms/polynomial.hpp"

#include <set>

#include "lemmata/language/core/terms/cost.hpp"

namespace lemmata::language {
namespace {

constexpr std::size_t kMostProducts = 100'000;
constexpr Exponent kLargestExponent = 1'000'000 * kWhole;
constexpr std::int64_t kMostWords = 2'000'000;

std::int64_t words_of(const Polynomial& p) {
  std::int64_t words = 0;
  for (const auto& part : p.parts) words += size_of(part.second);
  return words;
}

}  // namespace

Monomial product(const Monomial& a, const Monomial& b, int n) {
  spend(50 + 10 * std::ssize(a));
  Monomial result;
  auto next = a.begin();
  for (const auto& [atom, exponent] : b) {
    for (; next != a.end() && atom < next->first; ++next) result.push_back(*next);
    Exponent sum = n * exponent;
    if (next != a.end() && next->first == atom) sum += next++->second;
    if (std::abs(sum) > kLargestExponent) throw Unevaluable("an exponent is too large");
    if (sum != 0) result.emplace_back(atom, sum);
  }
  result.insert(result.end(), next, a.end());
  return result;
}

Exponent exponent_of(const Monomial& monomial, Term atom) {
  const auto found = std::ranges::find(monomial, atom, &Monomial::value_type::first);
  return found == monomial.end() ? 0 : found->second;
}

bool Leads::operator()(const Monomial& a, const Monomial& b) const {
  const auto [i, j] = std::mismatch(a.begin(), a.end(), b.begin(), b.end());
  if (i == a.end()) return j != b.end() && j->second < 0;
  if (j == b.end() || j->first < i->first) return i->second > 0;
  return i->first == j->first ? i->second > j->second : j->second < 0;
}

void Polynomial::add(const Monomial& monomial, const Rational& coefficient) {
  const auto part = parts.try_emplace(monomial).first;
  spend_on(part->second, coefficient);
  part->second += coefficient;
  if (part->second == 0) parts.erase(part);
}

std::optional<Rational> Polynomial::constant() const {
  if (is_zero()) return Rational(0);
  if (parts.size() > 1 || !parts.begin()->first.empty()) return std::nullopt;
  return parts.begin()->second;
}

std::vector<Term> Polynomial::atoms() const {
  std::set<Term> found;
  for (const auto& part : parts) {
    for (const auto& power : part.first) found.insert(power.first);
  }
  return {found.rbegin(), found.rend()};
}

Monomial Polynomial::content() const {
  Monomial result;
  for (const Term atom : atoms()) {
    Exponent least = kLargestExponent;
    for (const auto& part : parts) least = std::min(least, exponent_of(part.first, atom));
    if (least != 0) result.emplace_back(atom, least);
  }
  return result;
}

std::map<Exponent, Polynomial> Polynomial::in_powers_of(Term atom) const {
  std::map<Exponent, Polynomial> result;
  for (const auto& [monomial, coefficient] : parts) {
    const Exponent exponent = exponent_of(monomial, atom);
    result[exponent].add(product(monomial, {{atom, exponent}}, -1), coefficient);
  }
  return result;
}

Polynomial operator+(Polynomial a, const Polynomial& b) {
  for (const auto& [monomial, coefficient] : b.parts) a.add(monomial, coefficient);
  return a;
}

Polynomial operator-(Polynomial a, const Polynomial& b) {
  for (const auto& [monomial, coefficient] : b.parts) a.add(monomial, -coefficient);
  return a;
}

Polynomial operator*(const Polynomial& a, const Polynomial& b) {
  if (a.parts.size() * b.parts.size() > kMostProducts ||
      words_of(a) * std::ssize(b.parts) + words_of(b) * std::ssize(a.parts) > kMostWords) {
    throw Unevaluable("a polynomial is too large");
  }
  Polynomial result;
  for (const auto& [m, c] : a.parts) {
    for (const auto& [n, d] : b.parts) {
      spend_on(c, d);
      result.add(product(m, n), c * d);
    }
  }
  return result;
}

}  // namespace lemmata::language

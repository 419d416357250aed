#include "lemmata/language/core/terms/cost.hpp"

namespace lemmata::language {

std::int64_t size_of(const Rational& x) {
  return static_cast<std::int64_t>(mpz_size(mpq_numref(x.backend().data())) +
                                   mpz_size(mpq_denref(x.backend().data())));
}

void spend_on(const Rational& x, const Rational& y) {
  const std::int64_t m = size_of(x);
  const std::int64_t n = size_of(y);
  spend(10 * (m + n) + 80 * std::min(m, n) + m * n / 2);
}

}  // namespace lemmata::language

#include "lemmata/language/tactics/constraints/irreducible.hpp"

#include <numeric>

#include <flint/fmpq_mpoly_factor.h>

#include "lemmata/numeric/budget.hpp"

namespace lemmata::language {
namespace {

constexpr std::size_t kMostPartsToFactor = 200;
constexpr std::size_t kMostAtomsToFactor = 8;
constexpr Exponent kHighestDegreeToFactor = 64;

/// Each atom, latest first, with the power of it that FLINT takes for a variable.
std::optional<Monomial> generators_of(const Polynomial& p) {
  Monomial generators;
  for (const Term atom : p.atoms()) {
    Exponent unit = kWhole;
    Exponent highest = 0;
    for (const auto& part : p.parts) {
      const Exponent exponent = exponent_of(part.first, atom);
      if (exponent < 0) return std::nullopt;
      unit = std::gcd(unit, exponent);
      highest = std::max(highest, exponent);
    }
    if (highest / unit > kHighestDegreeToFactor) return std::nullopt;
    generators.emplace_back(atom, unit);
  }
  return generators;
}

class FlintFactoriser {
 public:
  explicit FlintFactoriser(Monomial generators)
      : generators_(std::move(generators)), exponents_(generators_.size()) {
    fmpq_mpoly_ctx_init(ring_, std::ssize(generators_), ORD_LEX);
    fmpq_mpoly_init(polynomial_, ring_);
    fmpq_mpoly_factor_init(factors_, ring_);
    fmpq_init(number_);
  }
  FlintFactoriser(const FlintFactoriser&) = delete;
  FlintFactoriser& operator=(const FlintFactoriser&) = delete;
  ~FlintFactoriser() {
    fmpq_clear(number_);
    fmpq_mpoly_factor_clear(factors_, ring_);
    fmpq_mpoly_clear(polynomial_, ring_);
    fmpq_mpoly_ctx_clear(ring_);
  }

  std::optional<Irreducibles> run(const Polynomial& p) && {
    for (const auto& [monomial, coefficient] : p.parts) {
      for (std::size_t i = 0; i < generators_.size(); ++i)
        exponents_[i] = exponent_of(monomial, generators_[i].first) / generators_[i].second;
      fmpq_set_mpq(number_, coefficient.backend().data());
      fmpq_mpoly_set_coeff_fmpq_ui(polynomial_, number_, exponents_.data(), ring_);
    }
    if (fmpq_mpoly_factor(factors_, polynomial_, ring_) == 0) return std::nullopt;
    Irreducibles result;
    fmpq_get_mpq(result.coefficient.backend().data(), factors_->constant);
    for (slong k = 0; k < factors_->num; ++k)
      result.factors.emplace_back(read(factors_->poly + k), fmpz_get_si(factors_->exp + k));
    return result;
  }

 private:
  Polynomial read(const fmpq_mpoly_struct* factor) {
    Polynomial p;
    for (slong n = 0; n < fmpq_mpoly_length(factor, ring_); ++n) {
      fmpq_mpoly_get_term_exp_ui(exponents_.data(), factor, n, ring_);
      Monomial monomial;
      for (std::size_t i = 0; i < generators_.size(); ++i) {
        const auto& [atom, unit] = generators_[i];
        if (exponents_[i] > 0) monomial.emplace_back(atom, unit * exponents_[i]);
      }
      Rational coefficient;
      fmpq_mpoly_get_term_coeff_fmpq(number_, factor, n, ring_);
      fmpq_get_mpq(coefficient.backend().data(), number_);
      p.add(monomial, coefficient);
    }
    return p;
  }

  Monomial generators_;
  std::vector<ulong> exponents_;
  fmpq_mpoly_ctx_t ring_{};
  fmpq_mpoly_t polynomial_{};
  fmpq_mpoly_factor_t factors_{};
  fmpq_t number_{};
};

}  // namespace

Irreducibles factorisation_of(const Polynomial& p) {
  if (const std::optional<Rational> value = p.constant()) return {*value};
  const std::optional<Monomial> generators = generators_of(p);
  std::optional<Irreducibles> result;
  if (generators && generators->size() <= kMostAtomsToFactor &&
      p.parts.size() <= kMostPartsToFactor) {
    spend(static_cast<Work>(20'000 * p.parts.size()));
    result = FlintFactoriser(*generators).run(p);
  }
  return result.value_or(Irreducibles{1, {{p, 1}}});
}

}  // namespace lemmata::language

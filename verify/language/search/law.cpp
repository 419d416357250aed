#include "lemmata/language/search/law.hpp"

#include <algorithm>
#include <numeric>

#include "lemmata/language/terms/precise.hpp"

namespace lemmata::language {

double Law::variate(Stream& stream) const {
  if (domain == Domain::kNormal) return stream.normal();
  double rest = stream.uniform();
  if (domain == Domain::kUniform) return rest;
  if (domain == Domain::kBernoulli) return rest < a.entries[0] ? 1 : 0;
  if (domain == Domain::kExponential) return -std::log1p(-rest);
  int k = 0;
  while (k + 1 < a.size() && (rest -= b.entries[k]) >= 0) ++k;
  return k;
}

std::optional<double> Law::tail_variate(double chance, bool upper) const {
  if (domain == Domain::kNormal) return (upper ? 1 : -1) * std::sqrt(-2 * std::log(chance));
  if (domain == Domain::kUniform) return upper ? 1 - chance : chance;
  if (domain == Domain::kExponential) return upper ? -std::log(chance) : chance;
  return std::nullopt;
}

double Law::rarest() const {
  double least = 1;
  const auto note = [&least](double chance) {
    least = chance > 0 ? std::min(least, chance) : least;
  };
  if (domain == Domain::kBernoulli) note(std::min(a.entries[0], 1 - a.entries[0]));
  if (domain == Domain::kDiscrete) std::ranges::for_each(b.entries, note);
  return least;
}

bool Law::has_chances(const Value<Term>& exact) const {
  if (domain != Domain::kBernoulli && domain != Domain::kDiscrete) return true;
  return std::ranges::equal(exact.entries, b.entries, [](Term chance, double rounded) {
    if (rounded == 0 || rounded == 1) return chance->is(static_cast<int>(rounded));
    return (tight_span(chance) - rounded + Span(-1e-9, 1e-9)).contains_zero();
  });
}

std::string_view Law::mistake() const {
  if (domain == Domain::kDiscrete) {
    const double total = std::accumulate(b.entries.begin(), b.entries.end(), 0.0);
    const bool valid =
        a.size() == b.size() && std::abs(total - 1) < 1e-9 && std::ranges::min(b.entries) > -1e-12;
    return valid ? "" : "it needs a probability for each value, and they must sum to 1";
  }
  if (!a.is_scalar() || !b.is_scalar()) return "its parameters must be numbers";
  const double x = a.entries[0];
  if (domain == Domain::kNormal)
    return b.entries[0] >= 0 ? "" : "a standard deviation cannot be negative";
  if (domain == Domain::kUniform) return x <= b.entries[0] ? "" : "its ends are in the wrong order";
  if (domain == Domain::kBernoulli)
    return x >= 0 && x <= 1 ? "" : "a probability must be in [0, 1]";
  return x > 0 ? "" : "a rate must be positive";
}

}  // namespace lemmata::language

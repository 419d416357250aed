#include "lemmata/language/claims/sampling/law.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/format.h>

namespace lemmata::language {
namespace {

using Domain = Variable::Domain;

/// What is surely wrong with the parameters, if anything.
std::string_view mistake_in(Domain domain, const Value<Span>& a, const Value<Span>& b) {
  if (domain == Domain::kDiscrete) {
    const Span total = std::accumulate(b.entries.begin(), b.entries.end(), Span(0));
    const bool valid =
        a.size() == b.size() && abs(total - 1).low < 1e-9 &&
        std::ranges::all_of(b.entries, [](const Span& p) { return p.high > -1e-12; });
    return valid ? "" : "it needs a probability for each value, and they must sum to 1";
  }
  if (!a.is_scalar() || !b.is_scalar()) return "its parameters must be numbers";
  const Span& first = a(0, 0);
  const Span& last = b(0, 0);
  if (domain == Domain::kNormal)
    return last.high >= 0 ? "" : "a standard deviation cannot be negative";
  if (domain == Domain::kUniform)
    return first.low <= last.high ? "" : "its ends are in the wrong order";
  if (domain == Domain::kBernoulli)
    return first.high >= 0 && first.low <= 1 ? "" : "a probability must be in [0, 1]";
  return first.high > 0 ? "" : "a rate must be positive";
}

}  // namespace

void draw_variates(Domain domain, Stream& stream, std::span<Span> cells) {
  for (Span& cell : cells) {
    if (domain == Domain::kNormal || domain == Domain::kExponential) {
      const double z = domain == Domain::kNormal ? stream.normal() : -std::log1p(-stream.uniform());
      const double radius = 0x1p-51 * (1 + std::abs(z));
      cell.low = domain == Domain::kNormal ? z - radius : std::max(z - radius, 0.0);
      cell.high = z + radius;
    } else {
      cell.low = stream.uniform();
      cell.high = cell.low + 0x1p-53;
    }
  }
}

void draw_far_variates(Domain domain, Stream& stream, std::span<Span> cells) {
  const bool share_a_tail = stream.below(2) == 0;
  bool is_upper = stream.below(2) == 0;
  for (Span& cell : cells) {
    if (!share_a_tail) is_upper = stream.below(2) == 0;
    const double small = std::exp2(stream.uniform(-50, -1));
    const double large = std::exp2(stream.uniform(-2, 8));
    if (domain == Domain::kNormal) {
      cell.low = is_upper ? large : -large;
    } else if (domain == Domain::kExponential) {
      cell.low = is_upper ? large : small;
    } else {
      cell.low = is_upper ? 1 - small : small;
    }
    cell.high = std::nextafter(cell.low, kInfinity);
  }
}

Law::Law(const Variable& draw, Parameters<Span> enclosures) : parameters(std::move(enclosures)) {
  const std::string_view mistake = mistake_in(draw.domain, parameters.a, parameters.b);
  if (!mistake.empty()) throw draw.where.error(fmt::format("{}.", mistake));
  const Span& first = parameters.a(0, 0);
  if (draw.domain == Domain::kBernoulli) {
    cumulative_ = {1 - first, 1};
  } else if (draw.domain == Domain::kDiscrete) {
    Span sum = 0;
    for (const Span& chance : parameters.b.entries)
      cumulative_.push_back(sum = sum + max(chance, 0));
    cumulative_.back() = 1;
  } else {
    const auto is = [](const Span& x, double value) { return x.low == value && x.high == value; };
    is_standard =
        is(parameters.b(0, 0), 1) && (draw.domain == Domain::kExponential || is(first, 0));
  }
}

int Law::outcome(const Span& variate) const {
  // A binary search whose steps are no branches, which would be mispredicted half the time.
  std::size_t next = 0;
  for (std::size_t left = cumulative_.size(); left > 1; left -= left / 2)
    next +=
        left / 2 * static_cast<std::size_t>(cumulative_[next + left / 2 - 1].high <= variate.low);
  if (cumulative_[next].low < variate.high)
    throw Unevaluable("rounding leaves the outcome of a draw open");
  return static_cast<int>(next);
}

}  // namespace lemmata::language

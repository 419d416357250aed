#include "lemmata/data/row_pairing.hpp"

#include <cmath>

#include <fmt/format.h>

#include "lemmata/inputs/abridged.hpp"
#include "lemmata/inputs/bad_input.hpp"

namespace lemmata::data {
namespace {

std::optional<double> offset_between(const std::string& now, const std::string& next) {
  if (now == next) return 0;
  const std::optional<double> from = read_number(now);
  const std::optional<double> to = read_number(next);
  return from && to ? std::optional(*to - *from) : std::nullopt;
}

}  // namespace

void RowPairing::check(std::span<const std::string> now, std::span<const std::string> next) {
  constexpr double kRounding = 0.01;  // Of the offset: an index may be of times, to a few digits.
  for (std::size_t i = 0; i < now.size() && i < next.size(); ++i) {
    const std::optional<double> offset = offset_between(now[i], next[i]);
    if (++rows_ == 1) offset_ = offset;
    in_step_ &= offset && offset_ &&
                std::abs(*offset - *offset_) <= kRounding * std::min(1.0, std::abs(*offset_));
    chained_ &= rows_ == 1 || now[i] == successor_;
    successor_ = next[i];
    if (in_step_ || chained_) continue;
    throw BadInput(fmt::format(
        "the indexes are out of step: row {} is '{}' in '{}', and '{}' in '{}'. Sort both files "
        "alike, or save them without the index if their rows do go together.",
        rows_, abridged(now[i], 60), features_, abridged(next[i], 60), next_));
  }
}

}  // namespace lemmata::data

#pragma once

#include <optional>

#include "lemmata/certify/span.hpp"

namespace lemmata {

/// The two neighbouring doubles between which `function` lies at `x`: what MPFR would give, some
/// fifty times sooner. docs/intervals.md has the method and its error bound.
///
/// It covers exp, log, sin, cos, atan, erf and erfc. It is empty for other functions, for extreme
/// arguments, and where the value is a double or too near one to tell, which is rare.
std::optional<Span> tabulated_value(MpfrFunction function, double x);

}  // namespace lemmata

#pragma once

#include <string>

#include <boost/multiprecision/gmp.hpp>

namespace lemmata {

/// An exact rational number. Conversion from a finite double is exact.
using Rational = boost::multiprecision::number<boost::multiprecision::gmp_rational,
                                               boost::multiprecision::et_off>;

/// The exact value: a decimal where that is about as short as `p/q`, and otherwise `p/q`.
std::string exact_text(const Rational& x);

}  // namespace lemmata

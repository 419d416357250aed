#pragma once

#include <boost/multiprecision/eigen.hpp>
#include <boost/multiprecision/mpfr.hpp>

#include "lemmata/numeric/matrix.hpp"
#include "lemmata/numeric/precision.hpp"

namespace lemmata {

/// The scalar of the reference tier: an MPFR number at the thread's working precision.
/// Expression templates are off, so `auto` and generic code behave as they do for double.
using Real = boost::multiprecision::number<boost::multiprecision::mpfr_float_backend<0>,
                                           boost::multiprecision::et_off>;

template <>
struct Arithmetic<Real> {
  static Real pi() {
    Real result;
    mpfr_const_pi(result.backend().data(), MPFR_RNDN);
    return result;
  }
  static Real unit_roundoff() { return ldexp(Real(1), -working_bits()); }
  static double to_double(const Real& x) { return x.convert_to<double>(); }
};

}  // namespace lemmata

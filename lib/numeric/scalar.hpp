#pragma once

// What an algorithm that is generic in its scalar may rely on. real.hpp and certify/interval.hpp
// add the other two arithmetics.

#include <algorithm>
#include <cmath>
#include <concepts>
#include <limits>
#include <numbers>

namespace lemmata {

// Unqualified calls find these for double, and the scalar's own by argument-dependent lookup.
using std::abs;
using std::ceil;
using std::cos;
using std::erfc;
using std::exp;
using std::log;
using std::max;
using std::min;
using std::pow;
using std::sin;
using std::sqrt;

/// The scalar of the fast tier.
template <class T>
concept Fast = std::same_as<T, double>;

/// What differs between the arithmetics. Each scalar's header specialises it.
template <class T>
struct Arithmetic;

template <>
struct Arithmetic<double> {
  static double pi() { return std::numbers::pi; }
  static double unit_roundoff() { return std::numeric_limits<double>::epsilon() / 2; }
  static double to_double(double x) { return x; }
};

template <class T>
T pi() {
  return Arithmetic<T>::pi();
}

/// The largest relative error of one rounding at the working precision.
template <class T>
T unit_roundoff() {
  return Arithmetic<T>::unit_roundoff();
}

/// A nearby double, for figures and tolerances. It is not a bound.
template <class T>
double to_double(const T& x) {
  return Arithmetic<T>::to_double(x);
}

template <class T>
T square(const T& x) {
  return x * x;
}

}  // namespace lemmata

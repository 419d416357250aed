#include "lemmata/certify/matrix_functions.hpp"

#include "lemmata/certify/ball.hpp"
#include "lemmata/numeric/budget.hpp"

// After Arb's own header.
#include <acb_mat.h>
#include <acb_poly.h>
#include <flint/fmpq_mat.h>
#include <flint/fmpq_poly.h>
#include <flint/fmpz_poly_factor.h>

namespace lemmata {
namespace {

/// Calls a function of FLINT's or Arb's on an object when the scope ends.
template <class T, class Clear>
auto cleared_by(T* object, Clear clear) {
  return std::unique_ptr<T, Clear>(object, clear);
}

auto complex_vector(slong length) {
  return cleared_by(_acb_vec_init(length), [length](acb_ptr z) { _acb_vec_clear(z, length); });
}

// Take any V and any diagonal D ≥ 0; the approximate eigensystem is only a good guess. With
// ε ≥ ‖VᵀV − I‖_F and ε < 1, the orthogonal factor Q of V is within ε of it, so QXQᵀ is within
// ε(2 + ε)·‖X‖₂ of VXVᵀ in the Frobenius norm. That bounds the distance δ from A to B = QDQᵀ, and
// that from f(B) to V·f(D)·Vᵀ. `change` bounds ‖f(A) − f(B)‖₂, given δ and an interval that holds
// both spectra.
template <class Function, class Change>
Matrix<Interval> of_symmetric(const Matrix<Interval>& a, const Function& f, const Change& change) {
  const Index n = a.rows();
  const Eigensystem<Real> guess =
      approx_eigensystem<Real>(a.unaryExpr([](const Interval& x) { return x.midpoint(); }));
  const auto point = [](const Real& x) { return Interval(x); };
  const Matrix<Interval> v = guess.vectors.unaryExpr(point);
  const Interval epsilon =
      frobenius_norm<Interval>(v.transpose() * v - Matrix<Interval>::Identity(n, n));
  if (less(epsilon, 1) != Truth::kTrue)
    return Matrix<Interval>::Constant(n, n, Interval::indeterminate());

  Matrix<Interval> scaled = v;
  Matrix<Interval> mapped = v;
  Interval spectrum = max(point(guess.values(0)), 0);
  Interval largest_value = 0;
  for (Index k = 0; k < n; ++k) {
    const Interval d = max(point(guess.values(k)), 0);
    scaled.col(k) *= d;
    mapped.col(k) *= f(d);
    spectrum = hull(spectrum, d);
    largest_value = max(largest_value, abs(f(d)));
  }
  const Interval skew = epsilon * (2 + epsilon);
  const Interval delta(
      (frobenius_norm<Interval>(a - scaled * v.transpose()) + skew * spectrum).upper());
  const Interval error =
      change(delta, max(spectrum + hull(-delta, delta), 0)) + skew * largest_value;
  return Matrix<Interval>(mapped * v.transpose()).unaryExpr([&error](const Interval& x) {
    return x + hull(-error, error);
  });
}

Interval largest_size(acb_srcptr numbers, slong count) {
  Interval largest = 0;
  for (slong k = 0; k < count; ++k) {
    const Interval real = to_interval(acb_realref(numbers + k));
    largest = max(largest, sqrt(square(real) + square(to_interval(acb_imagref(numbers + k)))));
  }
  return largest;
}

/// The largest size of a root of a polynomial with no multiple root. The balls hold all the roots
/// once Arb has isolated as many as the degree. It is indeterminate if a bounded number of steps
/// does not get there, as when the roots cluster or lie on far different scales.
Interval largest_root(const fmpz_poly_struct* p) {
  constexpr slong kSteps = 16;  // Between two looks at the budget.
  const slong degree = fmpz_poly_degree(p);
  const auto roots = complex_vector(degree);
  acb_poly_t balls;
  acb_poly_init(balls);
  const auto owner = cleared_by(&balls[0], acb_poly_clear);
  acb_srcptr start = nullptr;
  for (slong bits = 64; bits <= 8 * slong{working_bits()}; bits *= 2) {
    acb_poly_set_fmpz_poly(balls, p, bits);
    bool is_isolated = false;
    for (slong done = 0; done < 4 * degree + 64 && !is_isolated; done += kSteps) {
      spend(kSteps * degree * degree * (400 + bits * bits / 1024));
      is_isolated = acb_poly_find_roots(roots.get(), balls, start, kSteps, bits) == degree;
      start = roots.get();
    }
    const auto is_tight = [](const acb_struct& z) {
      return acb_rel_accuracy_bits(&z) >= working_bits();
    };
    if (is_isolated && std::all_of(start, start + degree, is_tight))
      return largest_size(start, degree);
  }
  return Interval::indeterminate();
}

/// That of a characteristic polynomial grows with the common denominator of the entries.
Work work_of_characteristic(const fmpq_mat_struct* matrix) {
  const slong n = fmpq_mat_nrows(matrix);
  fmpz_t common;
  fmpz_init_set_ui(common, 1);
  Work longest = 0;
  for (slong i = 0; i < n * n; ++i) {
    const fmpq* entry = fmpq_mat_entry(matrix, i / n, i % n);
    fmpz_lcm(common, common, fmpq_denref(entry));
    longest = std::max(longest, static_cast<Work>(fmpz_size(fmpq_numref(entry))));
  }
  const Work words = longest + static_cast<Work>(fmpz_size(common));
  fmpz_clear(common);
  return 4 * n * n * n * words * (n + words);
}

/// The largest size of a root of an irreducible polynomial.
Radius radius_of(const fmpz_poly_struct* p) {
  const slong degree = fmpz_poly_degree(p);
  Radius radius{largest_root(p)};
  const auto coefficient = [p](slong k) {
    Rational value;
    fmpz_get_mpz(mpq_numref(value.backend().data()), p->coeffs + k);
    return value;
  };
  const Rational product = abs(coefficient(0) / coefficient(degree));
  if (degree == 1) radius.square = product * product;
  // The two roots have one size if they are conjugate or opposite.
  if (degree == 2 && (coefficient(1) == 0 ||
                      coefficient(1) * coefficient(1) < 4 * coefficient(0) * coefficient(2)))
    radius.square = product;
  return radius;
}

}  // namespace

// A Lipschitz function is as much so on symmetric matrices, in the Frobenius norm. For p ≤ 1,
// ‖Aᵖ − Bᵖ‖₂ ≤ ‖A − B‖₂ᵖ (Bhatia, Matrix Analysis, Theorem X.1.1).
Matrix<Interval> symmetric_power(const Matrix<Interval>& a, const Interval& p) {
  const auto change = [&p](const Interval& delta, const Interval& spectrum) {
    const bool is_root = less(0, p) == Truth::kTrue && less_equal(p, 1) == Truth::kTrue;
    return is_root && spectrum.contains_zero() ? pow(delta, p)
                                               : abs(p) * pow(spectrum, p - 1) * delta;
  };
  return of_symmetric(
      a, [&p](const Interval& x) { return pow(x, p); }, change);
}

Matrix<Interval> symmetric_logarithm(const Matrix<Interval>& a) {
  return of_symmetric(
      a, [](const Interval& x) { return log(x); },
      [](const Interval& delta, const Interval& spectrum) { return delta / spectrum; });
}

Interval spectral_radius(const Matrix<Interval>& a) {
  const slong n = a.rows();
  acb_mat_t matrix;
  acb_mat_t vectors;
  acb_mat_init(matrix, n, n);
  acb_mat_init(vectors, n, n);
  const std::array owners{cleared_by(&matrix[0], acb_mat_clear),
                          cleared_by(&vectors[0], acb_mat_clear)};
  for (slong i = 0; i < n * n; ++i) {
    if (a(i / n, i % n).is_indeterminate()) return Interval::indeterminate();
    set_ball(acb_realref(acb_mat_entry(matrix, i / n, i % n)), a(i / n, i % n));
  }
  const auto guesses = complex_vector(n);
  const auto values = complex_vector(n);
  acb_mat_approx_eig_qr(guesses.get(), nullptr, vectors, matrix, nullptr, 0, working_bits());
  if (acb_mat_eig_multiple(values.get(), matrix, guesses.get(), vectors, working_bits()) == 0)
    return Interval::indeterminate();
  return largest_size(values.get(), n);
}

Radius spectral_radius(const Matrix<Rational>& a) {
  const slong n = a.rows();
  fmpq_mat_t matrix;
  fmpq_poly_t characteristic;
  fmpz_poly_t multiple;
  fmpz_poly_factor_t factors;
  fmpq_mat_init(matrix, n, n);
  fmpq_poly_init(characteristic);
  fmpz_poly_init(multiple);
  fmpz_poly_factor_init(factors);
  const std::tuple owners{
      cleared_by(&matrix[0], fmpq_mat_clear), cleared_by(&characteristic[0], fmpq_poly_clear),
      cleared_by(&multiple[0], fmpz_poly_clear), cleared_by(&factors[0], fmpz_poly_factor_clear)};
  for (slong i = 0; i < n * n; ++i)
    fmpq_set_mpq(fmpq_mat_entry(matrix, i / n, i % n), a(i / n, i % n).backend().data());
  spend(work_of_characteristic(matrix));
  fmpq_mat_charpoly(characteristic, matrix);
  fmpq_poly_get_numerator(multiple, characteristic);
  fmpz_poly_factor(factors, multiple);

  Rational exact = 0;    // The largest square that is known.
  Interval others = -1;  // The largest of the other radii.
  for (slong k = 0; k < factors->num; ++k) {
    const Radius radius = radius_of(factors->p + k);
    if (radius.square) exact = std::max(exact, *radius.square);
    if (!radius.square && radius.enclosure.is_indeterminate()) return radius;
    if (!radius.square) others = max(others, radius.enclosure);
  }
  const Interval root = sqrt(Interval(exact));
  if (less(others, root) == Truth::kTrue) return {root, exact};
  return {max(others, root)};
}

}  // namespace lemmata

#include "lemmata/numeric/product.hpp"

namespace lemmata {

template <>
Matrix<Real> product(const Matrix<Real>& a, const Matrix<Real>& b) {
  const auto raw = [](auto& x) { return x.backend().data(); };
  Matrix<Real> result(a.rows(), b.cols());  // A new Real is 0.
  Real term;
  for (Index k = 0; k < a.cols(); ++k) {
    for (Index j = 0; j < b.cols(); ++j) {
      for (Index i = 0; i < a.rows(); ++i) {
        mpfr_mul(raw(term), raw(a(i, k)), raw(b(k, j)), MPFR_RNDN);
        mpfr_add(raw(result(i, j)), raw(result(i, j)), raw(term), MPFR_RNDN);
      }
    }
  }
  return result;
}

}  // namespace lemmata

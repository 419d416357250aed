#pragma once

#include "lemmata/certify/interval.hpp"
#include "lemmata/numeric/linear_algebra.hpp"

namespace lemmata::neural {

/// Zones that store heat, and walls that conduct it:
///
///     Cᵢ·dTᵢ/dt = Σⱼ Gᵢⱼ(Tⱼ − Tᵢ) + Eᵢ(T_E − Tᵢ) + Sᵢ(T_G − Tᵢ) + Pᵢ
struct ThermalNetwork {
  Vector<double> capacity;  ///< C, in J/K. Positive.
  Matrix<double> between;   ///< G, in W/K. Symmetric, with a zero diagonal.
  Vector<double> outdoor;   ///< E, in W/K.
  Vector<double> ground;    ///< S, in W/K.
};

/// The exact step of a ThermalNetwork over a time τ in which T_E, T_G and P are held. Writing it as
/// dT/dt = FT + x, the step is T′ = exp(Fτ)·T + Φ·x, with Φ the integral of exp(Ft) up to τ. That
/// is F⁻¹(exp(Fτ) − I) where F is invertible, which it is not for an insulated building.
///
/// Doubles take the eigensystem of the symmetric matrix that F is similar to. The other scalars
/// sum the power series.
template <class T>
class ThermalStep {
 public:
  ThermalStep(const ThermalNetwork& network, double seconds)
      : outdoor_(network.outdoor.cast<T>()), ground_(network.ground.cast<T>()) {
    const Vector<T> capacity = network.capacity.cast<T>();
    Matrix<T> flow = network.between.cast<T>();
    for (Index i = 0; i < flow.rows(); ++i)
      flow(i, i) = -(flow.row(i).sum() + outdoor_(i) + ground_(i));
    if constexpr (Fast<T>) {
      by_eigensystem(flow, capacity, seconds);
    } else {
      by_series(capacity.cwiseInverse().asDiagonal() * flow, seconds);
    }
    response_ = response_ * capacity.cwiseInverse().asDiagonal();
  }

  /// The temperatures a step later. `power` is P, in W.
  [[nodiscard]] Vector<T> operator()(const Vector<T>& temperatures, const T& outdoor,
                                     const T& ground, const Vector<T>& power) const {
    return decay_ * temperatures + response_ * (outdoor * outdoor_ + ground * ground_ + power);
  }

 private:
  void by_eigensystem(const Matrix<T>& flow, const Vector<T>& capacity,
                      double seconds) requires Fast<T> {
    const Vector<T> root = capacity.cwiseSqrt();
    const Vector<T> inverse_root = root.cwiseInverse();
    const Eigensystem<T> modes = approx_eigensystem<T>(seconds * inverse_root.asDiagonal() * flow *
                                                       inverse_root.asDiagonal());
    const auto function_of = [&](double (*f)(double)) -> Matrix<T> {
      return inverse_root.asDiagonal() * modes.vectors * modes.values.unaryExpr(f).asDiagonal() *
             modes.vectors.transpose() * root.asDiagonal();
    };
    decay_ = function_of([](double x) { return exp(x); });
    response_ = seconds * function_of([](double x) { return x == 0 ? 1 : std::expm1(x) / x; });
  }

  /// Over a time t so short that ‖Ft‖∞ ≤ 1/16, and then doubled up to τ.
  void by_series(const Matrix<T>& f, double seconds) requires(!Fast<T>) {
    const Matrix<T> identity = Matrix<T>::Identity(f.rows(), f.rows());
    // A row's other entries sum to no more than the size of its diagonal one.
    double norm = 0;
    for (Index i = 0; i < f.rows(); ++i) norm = max(norm, 2 * abs(to_double(f(i, i))) * seconds);
    const int doublings = max(0, std::ilogb(norm + 1) + 6);
    const T time(std::ldexp(seconds, -doublings));

    // Φ/t = Σ (Ft)ᵏ/(k + 1)!. What is left out is under twice the bound on its first term.
    Matrix<T> term = identity;
    Matrix<T> sum = identity;
    T left_out = T(1) / 16;
    for (int k = 1; to_double<T>(left_out / unit_roundoff<T>()) > 1; ++k) {
      term = Matrix<T>(term * f) * T(time / (k + 1));
      sum += term;
      left_out /= 16 * (k + 2);
    }
    if constexpr (Certified<T>) sum.array() += hull(-left_out, left_out);
    response_ = time * sum;
    decay_ = identity + f * response_;
    for (int i = 0; i < doublings; ++i) {
      response_ += Matrix<T>(decay_ * response_);
      decay_ = Matrix<T>(decay_ * decay_);
    }
  }

  Vector<T> outdoor_;
  Vector<T> ground_;
  Matrix<T> decay_;     ///< exp(Fτ)
  Matrix<T> response_;  ///< Φ·C⁻¹
};

}  // namespace lemmata::neural

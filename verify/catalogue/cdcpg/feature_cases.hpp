#pragma once

// The paper's random features as inputs of a case.

#include "lemmata/cdcpg/random_features.hpp"
#include "lemmata/engine/search/choices.hpp"
#include "lemmata/engine/trial.hpp"

namespace lemmata::cdcpg {

/// Adds the splitting's parameters, and a fresh draw of `count` features on R^dimension.
inline void add_features(Case& inputs, const Splitting<double>& splitting, Index count,
                         Index dimension, Stream stream) {
  CosineBasis<double> basis = draw_basis(count, dimension, splitting.sigma, stream);
  inputs.add({"sigma", splitting.sigma});
  inputs.add({"alpha", splitting.alpha});
  inputs.add({"B_f", splitting.drift_bound});
  inputs.add({"D_kappa", static_cast<double>(splitting.neighbourhood)});
  inputs.add({"d_S", static_cast<double>(splitting.state_dimension)});
  inputs.add({"omega", std::move(basis.frequencies)});
  inputs.add({"b", basis.phases});
}

template <class T>
RandomFeatures<T> read_features(const Trial<T>& trial) {
  return {{trial.positive("sigma"), trial.fraction("alpha"), trial.positive("B_f"),
           trial.integer("D_kappa"), trial.integer("d_S")},
          {trial.matrix("omega"), trial.vector("b")}};
}

/// Each column is the drift of one agent, of norm at most B_f.
template <class T>
Matrix<T> read_drifts(const Trial<T>& trial, std::string_view name) {
  return trial.columns_in_ball(name, trial.inputs().at("B_f")(0));
}

/// The roundings in a feature at a point of norm at most `reach`, relative to its amplitude: those
/// of the angle, and those of the exponents of g/ḡ or ḡ·p.
template <class T>
double feature_roundings(const RandomFeatures<T>& features, double reach) {
  const Splitting<T>& s = features.splitting;
  const auto d = static_cast<double>(features.basis.frequencies.cols());
  double frequency = 0;
  for (const T& entry : features.basis.frequencies.reshaped()) {
    frequency = max(frequency, abs(to_double(entry)));
  }
  const double angle = sqrt(d) * frequency * reach / to_double(s.c_alpha()) + 2 * pi<double>();
  const double exponents = d * abs(to_double(s.log_peak())) +
                           to_double(s.growth()) * square(reach) + to_double(s.log_g_bar());
  return (d + 8) * (angle + exponents);
}

}  // namespace lemmata::cdcpg

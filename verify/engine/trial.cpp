#include "lemmata/engine/trial.hpp"

#include <stdexcept>

#include <fmt/format.h>

namespace lemmata {
namespace {

/// The fast tier only searches, and may round while it checks a domain. The others are exact.
template <class T>
using DomainScalar = std::conditional_t<Fast<T>, double, Rational>;

void require(bool condition, std::string_view name, std::string_view rule) {
  if (!condition) throw std::domain_error(fmt::format("the input '{}' is not {}", name, rule));
}

template <class T, class Entries>
bool is_distribution(const Entries& entries) {
  DomainScalar<T> sum = 0;
  for (const double entry : entries) {
    if (!(entry >= 0 && entry <= 1)) return false;
    sum += DomainScalar<T>(entry);
  }
  return sum == 1;
}

double only_entry(const Case& inputs, std::string_view name) {
  require(inputs.at(name).size() == 1, name, "a scalar");
  return inputs.at(name)(0, 0);
}

thread_local std::size_t guards_left_undecided = 0;

}  // namespace

bool surely_less(const Interval& x, const Interval& y) {
  const Truth truth = less(x, y);
  if (truth == Truth::kUnknown) ++guards_left_undecided;
  return truth == Truth::kTrue;
}

std::size_t undecided_guards() { return guards_left_undecided; }

template <class T>
T Trial<T>::scalar(std::string_view name) const {
  return only_entry(*inputs_, name);
}

template <class T>
int Trial<T>::integer(std::string_view name) const {
  const double value = only_entry(*inputs_, name);
  require(value == std::floor(value) && abs(value) <= std::numeric_limits<int>::max(), name,
          "an integer");
  return static_cast<int>(value);
}

template <class T>
Vector<T> Trial<T>::vector(std::string_view name) const {
  require(inputs_->at(name).cols() == 1, name, "a vector");
  return matrix(name);
}

template <class T>
Matrix<T> Trial<T>::matrix(std::string_view name) const {
  return inputs_->at(name).template cast<T>();
}

template <class T>
T Trial<T>::positive(std::string_view name) const {
  require(only_entry(*inputs_, name) > 0, name, "positive");
  return scalar(name);
}

template <class T>
T Trial<T>::fraction(std::string_view name) const {
  require(only_entry(*inputs_, name) < 1, name, "under 1");
  return positive(name);
}

template <class T>
Vector<T> Trial<T>::distribution(std::string_view name) const {
  require(is_distribution<T>(inputs_->at(name).reshaped()), name, "a probability vector");
  return vector(name);
}

template <class T>
Matrix<T> Trial<T>::stochastic(std::string_view name) const {
  for (const auto& row : inputs_->at(name).rowwise()) {
    require(is_distribution<T>(row), name, "a stochastic matrix");
  }
  return matrix(name);
}

template <class T>
Matrix<T> Trial<T>::columns_in_ball(std::string_view name, double radius) const {
  require(inputs_->at(name).allFinite(), name, "finite");
  for (const auto& column : inputs_->at(name).colwise()) {
    DomainScalar<T> squared_norm = 0;
    for (const double entry : column) squared_norm += square(DomainScalar<T>(entry));
    require(squared_norm <= square(DomainScalar<T>(radius)), name, "inside its ball");
  }
  return matrix(name);
}

template <class T>
void Trial<T>::at_most(std::string_view name, const T& measured, const T& bound,
                       const Accuracy& accuracy) {
  assertions_.push_back({std::string(name), Relation::kAtMost, measured, bound, accuracy});
}

template <class T>
void Trial<T>::at_least(std::string_view name, const T& measured, const T& bound,
                        const Accuracy& accuracy) {
  assertions_.push_back({std::string(name), Relation::kAtLeast, measured, bound, accuracy});
}

template <class T>
void Trial<T>::equal(std::string_view name, const T& measured, const T& predicted,
                     const Accuracy& accuracy) {
  assertions_.push_back({std::string(name), Relation::kEqual, measured, predicted, accuracy});
}

template <class T>
void Trial<T>::equal(std::string_view name, const Matrix<T>& measured, const Matrix<T>& predicted,
                     const Accuracy& accuracy) {
  if (measured.rows() != predicted.rows() || measured.cols() != predicted.cols()) {
    throw std::invalid_argument(fmt::format("the two sides of '{}' differ in shape", name));
  }
  for (Index i = 0; i < measured.size(); ++i) equal(name, measured(i), predicted(i), accuracy);
}

template <class T>
void Trial<T>::tiers_agree(std::string_view name, const T& value, const Accuracy& accuracy) {
  assertions_.push_back({std::string(name), Relation::kTiersAgree, value, value, accuracy});
}

template <class T>
void Trial<T>::tiers_agree(std::string_view name, const Matrix<T>& values,
                           const Accuracy& accuracy) {
  for (Index i = 0; i < values.size(); ++i) tiers_agree(name, values(i), accuracy);
}

template class Trial<double>;
template class Trial<Real>;
template class Trial<Interval>;

}  // namespace lemmata

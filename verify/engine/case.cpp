#include "lemmata/engine/case.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "lemmata/certify/rational.hpp"

namespace lemmata {
namespace {

using Shape = WitnessValue::Shape;

}  // namespace

Case::Input::Input(std::string input_name, double scalar)
    : name(std::move(input_name)),
      shape(Shape::kScalar),
      value(Matrix<double>::Constant(1, 1, scalar)) {}

Case::Input::Input(std::string input_name, const Vector<double>& vector)
    : name(std::move(input_name)), shape(Shape::kVector), value(vector) {}

Case::Input::Input(std::string input_name, Matrix<double> matrix)
    : name(std::move(input_name)), shape(Shape::kMatrix), value(std::move(matrix)) {}

const Matrix<double>& Case::at(std::string_view name) const {
  const auto found = std::ranges::find(inputs_, name, &Input::name);
  if (found == inputs_.end())
    throw std::out_of_range(fmt::format("the case has no input '{}'", name));
  return found->value;
}

Witness Case::witness() const {
  Witness witness;
  for (const Input& input : inputs_) {
    Matrix<double> rows = input.value;
    if (input.shape == Shape::kVector) rows.transposeInPlace();
    WitnessValue& value = witness.emplace_back(WitnessValue{input.name, input.shape});
    for (const auto& row : rows.rowwise()) {
      std::vector<std::string>& texts = value.rows.emplace_back();
      for (const double entry : row) {
        texts.push_back(std::isfinite(entry) ? exact_text(Rational(entry)) : fmt::to_string(entry));
      }
    }
  }
  return witness;
}

}  // namespace lemmata

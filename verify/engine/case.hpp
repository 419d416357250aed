#pragma once

#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "lemmata/numeric/matrix.hpp"
#include "lemmata/reports/results.hpp"

namespace lemmata {

/// The named inputs of one trial of a statement. Each double stands for its own exact value, so all
/// three arithmetics see the same case, and a case is its own witness.
class Case {
 public:
  struct Input {
    Input(std::string input_name, double scalar);
    Input(std::string input_name, const Vector<double>& vector);
    Input(std::string input_name, Matrix<double> matrix);

    std::string name;
    WitnessValue::Shape shape;
    Matrix<double> value;
  };

  Case() = default;
  Case(std::initializer_list<Input> inputs) : inputs_(inputs) {}

  void add(Input input) { inputs_.push_back(std::move(input)); }

  /// Throws std::out_of_range if there is no such input.
  [[nodiscard]] const Matrix<double>& at(std::string_view name) const;

  [[nodiscard]] Witness witness() const;

 private:
  std::vector<Input> inputs_;
};

}  // namespace lemmata

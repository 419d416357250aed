#include "lemmata/engine/search/extents.hpp"

#include <algorithm>
#include <stdexcept>

namespace lemmata {

Extents Extents::of_inputs(const Case& example) {
  Extents extents;
  for (const WitnessValue& value : example.witness())
    extents.inputs.push_back({value.name, value.shape != WitnessValue::Shape::kScalar});
  return extents;
}

void Extents::add(const Case& one) {
  try {
    for (Input& own : inputs) {
      const Matrix<double>& value = one.at(own.name);
      const auto side = static_cast<double>(std::max(value.rows(), value.cols()));
      own.shortest = std::min(own.shortest, side);
      own.longest = std::max(own.longest, side);
      for (const double x : value.reshaped()) {
        if (x == 0 || !std::isfinite(x)) continue;
        own.smallest = std::min(own.smallest, std::abs(x));
        own.largest = std::max(own.largest, std::abs(x));
      }
    }
  } catch (const std::out_of_range&) {
    return;  // A generator may give its cases different inputs.
  }
}

void Extents::merge(const Extents& other) {
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    const Input& theirs = other.inputs[i];
    inputs[i].shortest = std::min(inputs[i].shortest, theirs.shortest);
    inputs[i].longest = std::max(inputs[i].longest, theirs.longest);
    inputs[i].smallest = std::min(inputs[i].smallest, theirs.smallest);
    inputs[i].largest = std::max(inputs[i].largest, theirs.largest);
  }
}

Coverage Extents::coverage(std::int64_t tried, std::int64_t met) const {
  Coverage result{.tried = tried, .met = met};
  for (const Input& input : inputs) {
    if (input.is_array && input.longest > 0)
      result.sizes.push_back({"size(" + input.name + ")", input.shortest, input.longest});
    if (input.largest > 0) result.scales.push_back({input.name, input.smallest, input.largest});
  }
  return result;
}

}  // namespace lemmata

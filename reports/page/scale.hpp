#pragma once

#include <string>
#include <vector>

namespace lemmata {

/// Maps one axis of a plot to the page.
class Scale {
 public:
  struct Tick {
    double value;
    std::string label;
  };

  /// Spans those of `values` that can be shown, with a margin, from pixel `from` to pixel `to`.
  Scale(const std::vector<double>& values, bool logarithmic, double from, double to);

  /// False for what is not finite, or not positive on a logarithmic axis.
  [[nodiscard]] bool shows(double value) const;

  /// What lies beyond the axis is put at its end.
  [[nodiscard]] double pixel(double value) const;

  /// Between two and about seven round values.
  [[nodiscard]] std::vector<Tick> ticks() const;

 private:
  [[nodiscard]] double position(double value) const;

  bool logarithmic_;
  double from_;
  double to_;
  double low_ = 0;  // These two are positions: decimal logarithms on a logarithmic axis.
  double high_ = 1;
};

}  // namespace lemmata

#pragma once

#include <string>
#include <vector>

namespace lemmata {

struct Point {
  double x;
  double y;
  double low = y;  ///< With `high`, the uncertainty of y.
  double high = y;
};

struct Series {
  enum class Style {
    kMeasured,    ///< Dots, with bars for their uncertainty.
    kCurve,       ///< A line, with a band for its uncertainty.
    kPredicted,   ///< A dashed line.
    kUnresolved,  ///< Values known only to lie under these.
  };

  std::string label;
  Style style;
  std::vector<Point> points;
};

struct Axis {
  std::string label;
  bool logarithmic = false;
};

struct Plot {
  std::string title;
  Axis x;
  Axis y;
  std::vector<Series> series;
};

}  // namespace lemmata

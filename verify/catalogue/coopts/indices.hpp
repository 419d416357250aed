#pragma once

#include <stdexcept>

#include "lemmata/numeric/matrix.hpp"

namespace lemmata::coopts {

/// An index among a case's inputs. A replayed witness comes from a file, so it is checked.
inline int index_below(double value, Index count) {
  if (value >= 0 && value < static_cast<double>(count)) return static_cast<int>(value);
  throw std::domain_error("an index among the inputs is out of range");
}

}  // namespace lemmata::coopts

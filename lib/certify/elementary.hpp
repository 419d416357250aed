#pragma once

// The functions of span.hpp that interval.hpp lacks, so that a formula is written once for both.

#include "lemmata/certify/interval.hpp"
#include "lemmata/certify/span.hpp"

namespace lemmata {

Interval floor(const Interval& x);
Interval pow(const Interval& base, const Interval& exponent);
Interval within_one(const Interval& x);
Interval monotone_image(MpfrFunction function, const Interval& x);

Span to_span(const Interval& x);

}  // namespace lemmata

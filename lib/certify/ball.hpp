#pragma once

// Arb's functions on our enclosures. Arb's header defines macros, so only sources include this.

#include "lemmata/certify/elementary.hpp"

// After GMP's and MPFR's headers.
#include <arb.h>
#include <arb_hypgeom.h>

namespace lemmata {

/// As Arb's own: `y` contains the value at every point of `x`, and is not finite if there is a
/// point at which the function is undefined.
using BallFunction = void (*)(arb_ptr y, arb_srcptr x, slong bits);

/// For an interval that is not indeterminate.
void set_ball(arb_ptr ball, const Interval& x);
Interval to_interval(arb_srcptr ball);

/// The function on the least ball that contains `x`. That is tight only if `x` is narrow.
Span ball_image(BallFunction function, const Span& x);
Interval ball_image(BallFunction function, const Interval& x);

/// The hull of its values at the two ends, which is its image if it is monotone between them.
Interval image_of_ends(BallFunction function, const Interval& x);

/// The half-line above `edge`, with the limits of a function at its two ends.
struct HalfLine {
  double edge;
  double at_edge;
  double at_infinity;
};

/// image_of_ends if `x` lies in the half-line, and ball_image if not. The edge itself is outside
/// the function's domain.
Span image_of_ends(BallFunction function, const Span& x, const HalfLine& line);
Interval image_of_ends(BallFunction function, const Interval& x, const HalfLine& line);

}  // namespace lemmata

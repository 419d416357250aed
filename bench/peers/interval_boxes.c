// The formulas of ../interval_boxes.cpp on Arb's balls, at the precision of a double.

#include <flint/arb.h>

enum { kBits = 53 };

typedef void Formula(arb_t out, const arb_t x, const arb_t y, const arb_t z, arb_t s, arb_t t);

void polynomial(arb_t out, const arb_t x, const arb_t y, const arb_t z, arb_t s, arb_t t) {
  arb_mul(s, x, y, kBits);
  arb_sub(t, z, x, kBits);
  arb_mul(out, s, t, kBits);
  arb_mul(s, y, z, kBits);
  arb_add(t, x, y, kBits);
  arb_addmul(out, s, t, kBits);
  arb_mul(s, z, x, kBits);
  arb_sub(t, y, z, kBits);
  arb_submul(out, s, t, kBits);
}

void exp_log(arb_t out, const arb_t x, const arb_t y, const arb_t z, arb_t s, arb_t t) {
  arb_add_ui(s, x, 1, kBits);
  arb_log(out, s, kBits);
  arb_div(t, x, s, kBits);
  arb_sub(out, out, t, kBits);
  arb_mul(s, y, z, kBits);
  arb_neg(s, s);
  arb_exp(s, s, kBits);
  arb_sqrt(t, y, kBits);
  arb_addmul(out, s, t, kBits);
}

void trigonometric(arb_t out, const arb_t x, const arb_t y, const arb_t z, arb_t s, arb_t t) {
  arb_atan(out, x, kBits);
  arb_add_ui(s, y, 1, kBits);
  arb_div(t, x, s, kBits);
  arb_sub(out, out, t, kBits);
  arb_sin(s, y, kBits);
  arb_cos(t, z, kBits);
  arb_addmul(out, s, t, kBits);
}

// The caller keeps the balls for the rest of the process.
arb_ptr make_balls(const double* centres, long count, double radius) {
  arb_ptr balls = _arb_vec_init(count);
  for (long i = 0; i < count; ++i) {
    arb_set_d(balls + i, centres[i]);
    mag_set_d(arb_radref(balls + i), radius);
  }
  return balls;
}

// Sets `means` to the mean lower and upper end. A box is three consecutive balls.
void enclose(Formula* formula, arb_srcptr balls, long boxes, double* means) {
  arb_ptr work = _arb_vec_init(3);
  means[0] = means[1] = 0;
  for (arb_srcptr box = balls; box < balls + 3 * boxes; box += 3) {
    formula(work, box, box + 1, box + 2, work + 1, work + 2);
    const double centre = arf_get_d(arb_midref(work), ARF_RND_DOWN);
    const double radius = mag_get_d(arb_radref(work));
    means[0] += centre - radius;
    means[1] += centre + radius;
  }
  means[0] /= boxes;
  means[1] /= boxes;
  _arb_vec_clear(work, 3);
}

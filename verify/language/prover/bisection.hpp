#pragma once

#include <cstdint>
#include <functional>

#include "lemmata/language/prover/kernel.hpp"
#include "lemmata/language/prover/probe.hpp"

namespace lemmata::language {

struct Bisected {
  Proof proof;
  /// Without a proof, the box where it stopped, and a place in it.
  Box box;
  Place place;
  bool violated = false;  ///< The goal is false at that place.
};

/// Branch and bound on at most `boxes` boxes, with enclosures, Taylor forms and monotonicity. It
/// stops where the wanted term cannot be told from 0. `spend` is told the work of each box.
Bisected bisect(const Goal& goal, std::int64_t boxes, bool precise,
                const std::function<void(std::int64_t)>& spend);

/// About how many arithmetic operations on intervals its enclosure is worth.
std::int64_t cost_of(Term term);

Proof infer(const Step& step, std::vector<Proof> premises = {});

/// A proof that an enclosure shows a given fact to be false on the whole box, if one does.
Proof by_absurdity(const Goal& goal);

}  // namespace lemmata::language

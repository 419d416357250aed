#include "lemmata/language/tactics/polynomial/cones.hpp"

#include <numeric>

namespace lemmata::language::cones {
namespace {

constexpr int kMostCutsInARow = 60;

using Settled = std::shared_ptr<const Subdivision>;
using Reason = Subdivision::Reason;

/// The corners of a cell, in the first cell's variables.
using Corners = std::vector<std::vector<double>>;

Form form_on(const Form& form, const Half& half) {
  const auto [difference, common] = std::minmax(half.big, half.small);
  Form result;
  Integer factor;
  for (const auto& [powers, coefficient] : form) {
    // (u + b·w)^n·(a·w)^m
    const unsigned n = powers[half.big];
    const unsigned m = powers[half.small];
    factor = coefficient;
    if (half.a != 1) factor *= pow(half.a, m);
    Powers image = powers;
    for (unsigned k = 0; k <= n; ++k) {
      image[difference] = static_cast<char8_t>(n - k);
      image[common] = static_cast<char8_t>(m + k);
      result[image] += factor;
      factor *= n - k;
      factor /= k + 1;
      if (half.b != 1) factor *= half.b;
    }
  }
  std::erase_if(result, [](const auto& part) { return part.second == 0; });
  return result;
}

bool has_negative_weight(const LinearFact& fact) {
  return std::ranges::any_of(fact.weights, [](const Integer& weight) { return weight < 0; });
}

bool has_positive_weight(const LinearFact& fact) {
  return std::ranges::any_of(fact.weights, [](const Integer& weight) { return weight > 0; });
}

/// Without the facts that hold on the whole orthant.
Cell tidied(Cell cell) {
  std::erase_if(cell.facts, [](const LinearFact& fact) {
    return !has_negative_weight(fact) && (!fact.strict || has_positive_weight(fact));
  });
  return cell;
}

Cell cell_on(const Cell& cell, const Half& half) {
  Cell result{form_on(cell.target, half), cell.facts};
  for (LinearFact& fact : result.facts) {
    const Integer big = fact.weights[half.big];
    const Integer small = fact.weights[half.small];
    fact.weights[std::min(half.big, half.small)] = big;
    fact.weights[std::max(half.big, half.small)] = half.b * big + half.a * small;
  }
  return tidied(std::move(result));
}

Cell face_of(Cell cell, int i) {
  std::erase_if(cell.target, [i](const auto& part) { return part.first[i] > 0; });
  for (LinearFact& fact : cell.facts) fact.weights[i] = 0;
  return tidied(std::move(cell));
}

Corners corners_on(Corners corners, const Half& half) {
  const std::vector<double> big = corners[half.big];
  std::vector<double> between = corners[half.small];
  for (std::size_t k = 0; k < big.size(); ++k)
    between[k] = half.a.convert_to<double>() * between[k] + half.b.convert_to<double>() * big[k];
  corners[std::min(half.big, half.small)] = big;
  corners[std::max(half.big, half.small)] = between;
  return corners;
}

/// The variables, sorted by the sums of the coefficients of their powers.
std::vector<int> usual_order(const Form& form, int variables) {
  std::vector<std::map<char8_t, Integer>> sums(variables);
  for (const auto& [powers, coefficient] : form) {
    for (int i = 0; i < variables; ++i) sums[i][powers[i]] += coefficient;
  }
  std::vector<int> order(variables);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, [&sums](int i, int j) { return sums[i] < sums[j]; });
  return order;
}

template <class Sequence>
Sequence picked(const Sequence& all, const std::vector<int>& order) {
  Sequence result;
  result.reserve(order.size());
  for (const int i : order) result.push_back(all[i]);
  return result;
}

Cell reordered(const Cell& cell, const std::vector<int>& order) {
  Cell result{{}, cell.facts};
  for (const auto& [powers, coefficient] : cell.target)
    result.target[picked(powers, order)] = coefficient;
  for (LinearFact& fact : result.facts) fact.weights = picked(fact.weights, order);
  return result;
}

std::ptrdiff_t negatives_of(const Form& form) {
  return std::ranges::count_if(form, [](const auto& part) { return part.second < 0; });
}

/// The length of an edge, with the corners scaled to sum to 1.
double edge_length(const std::vector<double>& a, const std::vector<double>& b) {
  const double size_a = std::reduce(a.begin(), a.end());
  const double size_b = std::reduce(b.begin(), b.end());
  double length = 0;
  for (std::size_t k = 0; k < a.size(); ++k) length += std::pow(a[k] / size_a - b[k] / size_b, 2);
  return std::sqrt(length);
}

/// The parts of least degree in the variables other than i. They decide the sign near corner i.
Form near_corner(const Form& form, int i) {
  char8_t highest = 0;
  for (const auto& part : form) highest = std::max(highest, part.first[i]);
  Form near;
  for (const auto& [powers, coefficient] : form) {
    if (powers[i] == highest) near[Powers(powers).replace(i, 1, 1, 0)] = coefficient;
  }
  return near;
}

bool has_negative_term_in(const Form& form, int i, int j) {
  return std::ranges::any_of(form, [i, j](const auto& part) {
    return part.second < 0 && part.first[i] > 0 && part.first[j] > 0;
  });
}

/// The next cut towards a full order of the first cell's variables, which is all that most
/// symmetric forms need. It joins the two largest corners that have no variable in common.
std::optional<Half> ordering_cut(const Form& form, const Corners& corners) {
  std::optional<Half> best;
  std::ptrdiff_t most = 0;
  for (int i = 0; i < std::ssize(corners); ++i) {
    for (int j = i + 1; j < std::ssize(corners); ++j) {
      const auto is_used = [](double x) { return x > 0; };
      const auto size =
          std::ranges::count_if(corners[i], is_used) + std::ranges::count_if(corners[j], is_used);
      if (size > most &&
          std::inner_product(corners[i].begin(), corners[i].end(), corners[j].begin(), 0.0) == 0 &&
          has_negative_term_in(form, i, j))
        std::tie(best, most) = std::pair(Half{i, j}, size);
    }
  }
  return best;
}

class Subdivider {
 public:
  Subdivider(ProofSearch& search, int variables) : search_(search), variables_(variables) {}

  Settled settle(const Cell& cell, const Corners& corners, int cuts) {
    if (const auto found = settled_.find(cell); found != settled_.end()) return found->second;
    Subdivision node{cell};
    if (negatives_of(cell.target) > 0) {
      if (cuts > kMostCutsInARow) return nullptr;
      if (cell.facts.empty() ? !choose_cut(node, corners) : !follow_fact(node)) return nullptr;
    }
    // The kernel expands the target of each part.
    search_.spend(1000 + 40 * cost(cell.target));
    std::vector<std::pair<Cell, Corners>> parts;
    if (node.reason == Reason::kFace) parts.emplace_back(face_of(cell, node.half.big), corners);
    if (node.reason >= Reason::kHalf)
      parts.emplace_back(cell_on(cell, node.half), corners_on(corners, node.half));
    if (node.reason == Reason::kHalves)
      parts.emplace_back(cell_on(cell, node.half.other()), corners_on(corners, node.half.other()));
    for (const auto& [part, its_corners] : parts) {
      const std::vector<int> order = usual_order(part.target, variables_);
      const Settled settled = settle(reordered(part, order), picked(its_corners, order), cuts + 1);
      if (!settled) return nullptr;
      node.parts.push_back({settled, order});
    }
    return settled_[cell] = std::make_shared<const Subdivision>(std::move(node));
  }

  std::vector<double> violation;

 private:
  /// About the number of terms that one substitution makes.
  [[nodiscard]] std::int64_t cost(const Form& form) const {
    if (form.empty()) return 0;
    const Powers& powers = form.begin()->first;
    return std::ssize(form) * (1 + std::reduce(powers.begin(), powers.end(), 0) / variables_);
  }

  /// Each cut leaves the first fact fewer weights of one sign.
  static bool follow_fact(Subdivision& node) {
    const auto is_absurd = [](const LinearFact& one) {
      return one.strict && !has_positive_weight(one);
    };
    const LinearFact& fact = node.cell.facts.front();
    const auto [least, most] = std::ranges::minmax_element(fact.weights);
    const auto place = [&fact](auto weight) {
      return static_cast<int>(weight - fact.weights.begin());
    };
    if (std::ranges::any_of(node.cell.facts, is_absurd)) {
      node.reason = Reason::kNoPoint;
    } else if (*most <= 0) {
      node.reason = Reason::kFace;
      node.half.big = place(least);
    } else {
      const Integer common = gcd(*most, *least);
      node.half = {place(most), place(least), *most / common, -*least / common};
      const auto positives =
          std::ranges::count_if(fact.weights, [](const Integer& w) { return w > 0; });
      node.reason = positives == 1 ? Reason::kHalf : Reason::kHalves;
    }
    return true;
  }

  /// False if the target is negative at a corner, or arbitrarily near one.
  bool choose_cut(Subdivision& node, const Corners& corners) {
    Form form = node.cell.target;
    std::vector<double> point(variables_);
    // Cutting the edges at a corner where the target is 0 leaves its angle, and the trouble with
    // it.
    for (double scale = 1; form.size() > 1; scale /= 64) {
      const int corner = troubled_corner(form);
      if (corner < 0) break;
      form = near_corner(form, corner);
      for (int k = 0; k < variables_; ++k) point[k] += scale * corners[corner][k];
    }
    if (negatives_of(form) == std::ssize(form)) {
      violation = nudged(point, corners, form.begin()->first);
      return false;
    }
    node.reason = Reason::kHalves;
    const std::optional<Half> ordering = ordering_cut(node.cell.target, corners);
    node.half = ordering ? *ordering : best_cut(form, corners);
    return true;
  }

  [[nodiscard]] int troubled_corner(const Form& form) const {
    for (int i = 0; i < variables_; ++i) {
      const Form near = near_corner(form, i);
      if (near.size() < form.size() && negatives_of(near) > 0) return i;
    }
    return -1;
  }

  /// The point, moved a little towards the corners whose variables have these powers.
  static std::vector<double> nudged(std::vector<double> point, const Corners& corners,
                                    const Powers& powers) {
    for (std::size_t i = 0; i < corners.size(); ++i) {
      for (std::size_t k = 0; k < point.size(); ++k)
        point[k] += corners[i][k] * (powers[i] > 0 ? 0x1p-12 : 0x1p-30);
    }
    return point;
  }

  /// Among the edges that a negative term spans, a long one whose halves have few such terms.
  Half best_cut(const Form& form, const Corners& corners) {
    Half best{0, 1};
    double least = kInfinity;
    for (int i = 0; i < variables_; ++i) {
      for (int j = i + 1; j < variables_; ++j) {
        if (!has_negative_term_in(form, i, j)) continue;
        search_.spend(20 * cost(form));
        const Half half{i, j};
        const auto left = static_cast<double>(negatives_of(form_on(form, half)) +
                                              negatives_of(form_on(form, half.other())));
        const double score = left / edge_length(corners[i], corners[j]);
        if (score < least) std::tie(best, least) = std::pair(half, score);
      }
    }
    return best;
  }

  ProofSearch& search_;
  int variables_;
  std::map<Cell, Settled> settled_;
};

}  // namespace

Outcome subdivide(ProofSearch& search, const Cell& cell, int variables) {
  Corners corners(variables, std::vector<double>(variables));
  for (int i = 0; i < variables; ++i) corners[i][i] = 1;
  Subdivider subdivider(search, variables);
  Settled subdivision = subdivider.settle(tidied(cell), corners, 0);
  return {std::move(subdivision), std::move(subdivider.violation)};
}

}  // namespace lemmata::language::cones

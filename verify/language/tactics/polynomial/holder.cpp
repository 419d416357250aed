// Hölder's inequality for a sum of roots u₁ + … + uₙ that is compared with T. For any positive
// weights m, let ℓᵢ = T·mᵢ/Σm. The means of k + 1 and of k numbers give
//
//   k·u ≥ (k + 1)·ℓ − ℓ^(k+1)/u^k   and   k·u ≤ (k − 1)·ℓ + u^k/ℓ^(k−1),
//
// with equality where the weights are in proportion to the roots. The weights are screened on
// samples: factors of the first root, times a linear form, carried to the others by symmetry.

#include <numeric>

#include "lemmata/language/tactics/polynomial/routes.hpp"
#include "lemmata/numeric/random.hpp"

namespace lemmata::language {
namespace {

constexpr int kHolderSamples = 600;
constexpr std::size_t kMostPermuted = 5;
constexpr std::size_t kMostFactorChoices = 250;
constexpr std::size_t kMostLinearForms = 400;
constexpr std::size_t kWeightsTried = 4;

double value_at(Term term, const Place& place) {
  const Span value = Encloser(std::vector<Span>(place.begin(), place.end()))(term);
  return value.is_bounded() ? value.midpoint() : std::numeric_limits<double>::quiet_NaN();
}

/// Points of the domain at many scales, and near those with small whole coordinates.
std::vector<Place> spread_samples(const Goal& goal) {
  std::vector<Place> samples;
  Stream stream(1);
  for (int n = 0; n < 4 * kHolderSamples && samples.size() < kHolderSamples; ++n) {
    const double spread = std::array{0.01, 0.3, 1.0, 4.0, 0.01, 0.1}[n % 6];
    Place place;
    for (const Range& range : goal.box) {
      const double centre =
          n % 6 < 4 ? 1 : std::array{1e-8, 1e-4, 1.0, 1.0, 2.0, 3.0}[stream.below(6)];
      const double size = centre * std::exp(spread * stream.normal());
      const Span span = range.span();
      const double low = range.low.at ? span.low : 0;
      place.push_back(low + (range.high.at ? (span.high - low) * size / (1 + size) : size));
    }
    const auto is_met = [&place](const Fact& fact) { return value_at(fact.term, place) >= 0; };
    if (std::ranges::all_of(goal.given, is_met)) samples.push_back(std::move(place));
  }
  return samples;
}

/// A weight for the first root, by its values for each sample and each root.
struct Weight {
  Term term;
  int degree = 0;  ///< What it adds to the final inequality, roughly.
  std::vector<double> values;
};

class Holder {
 public:
  Holder(const Goal& goal, std::vector<Term> roots, int degree, Term other, int sign)
      : goal_(goal), roots_(std::move(roots)), k_(degree), other_(other), sign_(sign) {}

  /// The most promising weights, each with a term for each root.
  std::vector<std::vector<Term>> weights(ProofSearch& search) {
    samples_ = spread_samples(goal_);
    if (samples_.size() < kHolderSamples / 4) return {};
    search.spend(kHolderSamples * 300 * std::ssize(roots_));
    if (!find_symmetries()) return {};
    powers_ = weight_of(pow(roots_[0], k_), 0).values;
    for (const Place& sample : samples_) others_.push_back(value_at(other_, sample));
    order_.resize(samples_.size());
    std::iota(order_.begin(), order_.end(), 0);

    const std::vector<Weight> forms = linear_forms();
    std::vector<std::tuple<int, double, Term>> passed;
    for (const Weight& factor : factor_choices()) {
      search.spend(20 * std::ssize(forms));
      for (const Weight& form : forms) {
        const double room = mean_room(factor, form);
        if (room >= 0)
          passed.emplace_back(factor.degree + form.degree, -room, factor.term * form.term);
      }
    }
    std::sort(passed.begin(), passed.end());
    std::vector<std::vector<Term>> best;
    for (std::size_t n = 0; n < std::min(passed.size(), kWeightsTried); ++n) {
      std::vector<Term>& all = best.emplace_back();
      for (const std::vector<int>& image : symmetries_)
        all.push_back(permuted(std::get<Term>(passed[n]), image));
    }
    return best;
  }

  /// Takes each root's bound from the wanted term, and hands on what is left.
  [[nodiscard]] Tactic tactic(const std::vector<Term>& weights) const {
    const Term u = variable(0);
    const Term l = variable(1);
    const Term bound = sign_ > 0 ? u - ((k_ + 1) * l - pow(l, k_ + 1) / pow(u, k_)) / k_
                                 : ((k_ - 1) * l + pow(u, k_) / pow(l, k_ - 1)) / k_ - u;
    const Goal lemma{{{.low = {0, sign_ > 0}}, {.low = {0, true}}}, {}, {bound}};
    const Term total = std::accumulate(weights.begin(), weights.end(), Term(0));
    const int power = sign_ > 0 ? k_ + 1 : k_ - 1;
    Term sum = 0;
    for (std::size_t i = 0; i < roots_.size(); ++i)
      sum = sum + pow(pow(weights[i], power) / pow(roots_[i], k_), sign_);
    const Term left = (other_ - pow(other_ / total, sign_ * power) * sum) / k_;
    Tactic tactic = with(rule::Rewrite{left}, {by_algebra});
    const auto added = static_cast<int>(goal_.given.size());
    for (std::size_t i = 0; i < roots_.size(); ++i) {
      tactic = with(rule::Multiplier{added, 1}, {with(rule::Weakening{added}, {tactic})});
      tactic = with(rule::Instance{lemma, {roots_[i], other_ * weights[i] / total}},
                    {tactic, by_search});
    }
    return tactic;
  }

 private:
  static Term permuted(Term term, const std::vector<int>& image) {
    std::vector<Term> point;
    std::ranges::transform(image, std::back_inserter(point), variable);
    return at_point(term, point);
  }

  /// Renamings of the variables that take the first root to each. Rotations come first.
  bool find_symmetries() {
    Variables uses = 0;
    for (const Term root : roots_) uses |= root->uses;
    const std::vector<int> free = free_variables(uses, goal_.box);
    std::vector<std::vector<int>> orders;
    std::vector<int> order = free;
    for (std::size_t n = 0; n < free.size(); ++n) {
      orders.push_back(order);
      std::ranges::rotate(order, order.begin() + 1);
    }
    while (free.size() <= kMostPermuted && std::ranges::next_permutation(order).found)
      orders.push_back(order);
    for (const Term root : roots_) {
      const auto fits = [&](const std::vector<int>& one) {
        std::vector<int> image(goal_.box.size());
        std::iota(image.begin(), image.end(), 0);
        for (std::size_t n = 0; n < free.size(); ++n) image[free[n]] = one[n];
        const Term ratio = permuted(roots_[0], image) / root;
        const bool is_same = std::abs(value_at(ratio, samples_[1]) - 1) +
                                 std::abs(value_at(ratio, samples_[2]) - 1) <
                             1e-9;
        if (is_same) symmetries_.push_back(image);
        return is_same;
      };
      if (std::ranges::none_of(orders, fits)) return false;
    }
    return true;
  }

  [[nodiscard]] Weight weight_of(Term term, int degree) const {
    Weight weight{term, degree};
    std::vector<Term> images;
    images.reserve(symmetries_.size());
    for (const std::vector<int>& image : symmetries_) images.push_back(permuted(term, image));
    for (const Place& sample : samples_) {
      for (const Term image : images) weight.values.push_back(value_at(image, sample));
    }
    return weight;
  }

  /// Each factor of the first root, to the whole powers next to its own, or left out.
  [[nodiscard]] std::vector<Weight> factor_choices() const {
    NormalForm normal(goal_.box);
    const Factored parts = normal.factor(normal.of(roots_[0]));
    const Monomial factors = product(parts.monomial, {{horner_term(parts.rest), kWhole}});
    std::vector<Weight> choices{weight_of(1, 0)};
    for (const auto& [atom, exponent] : factors) {
      const Weight base = weight_of(atom, total_degree(normal.of(atom)));
      const bool is_symmetric =
          std::abs(base.values[roots_.size()] / base.values[roots_.size() + 1] - 1) < 1e-12;
      if (is_symmetric || !Encloser(goal_.box).is_positive(atom)) continue;
      const double own = static_cast<double>(exponent) / kWhole;
      const std::size_t before = choices.size();
      for (auto n = static_cast<int>(std::floor(own)); n <= std::ceil(own); ++n) {
        for (std::size_t c = 0; c < before && n != 0 && choices.size() < kMostFactorChoices; ++c) {
          Weight next = choices[c];
          next.term = next.term * pow(atom, n);
          next.degree += base.degree * (n < 0 ? -n * static_cast<int>(roots_.size()) : n) - 1;
          for (std::size_t v = 0; v < next.values.size(); ++v)
            next.values[v] *= std::pow(base.values[v], n);
          choices.push_back(std::move(next));
        }
      }
    }
    return choices;
  }

  /// 1, and the forms with small whole weights in the variables that are not negative, and their
  /// reciprocals.
  [[nodiscard]] std::vector<Weight> linear_forms() const {
    std::vector<Weight> variables;
    for (const int i : free_variables(goal_.wanted.term->uses, goal_.box)) {
      if (goal_.box[i].span().low >= 0) variables.push_back(weight_of(variable(i), 1));
    }
    if (!is_scale_free()) variables.push_back(weight_of(1, 0));
    std::vector<Weight> forms{weight_of(1, 0)};
    const auto base =
        static_cast<int>(std::pow(kMostLinearForms, 1.0 / static_cast<double>(variables.size())));
    for (int code = 1; base > 1 && code < std::pow(base, variables.size()); ++code) {
      Weight form{0, 1, std::vector<double>(powers_.size())};
      int common = 0;
      int digits = code;
      for (const Weight& x : variables) {
        const int weight = digits % base;
        digits /= base;
        common = std::gcd(common, weight);
        form.term = form.term + weight * x.term;
        for (std::size_t v = 0; v < x.values.size(); ++v) form.values[v] += weight * x.values[v];
      }
      if (common != 1) continue;
      forms.push_back(form);
      for (double& value : form.values) value = 1 / value;
      forms.push_back({1 / form.term, static_cast<int>(roots_.size()), form.values});
    }
    return forms;
  }

  [[nodiscard]] bool is_scale_free() const {
    const auto ratio = [this](Place place, double scale) {
      for (double& x : place) x *= scale;
      return value_at(roots_[0] / other_, place);
    };
    return std::abs(ratio(samples_[2], 1) / ratio(samples_[2], 2) - 1) < 1e-9;
  }

  /// The mean margin of the bound, or −1 if a sample breaks it. That one is tried first next time.
  double mean_room(const Weight& factor, const Weight& form) {
    double all = 0;
    for (auto sample = order_.begin(); sample != order_.end(); ++sample) {
      double total = 0;
      const std::size_t first = *sample * roots_.size();
      for (std::size_t v = first; v < first + roots_.size(); ++v)
        total += factor.values[v] * form.values[v];
      double sum = 0;
      for (std::size_t v = first; v < first + roots_.size(); ++v) {
        const double share = factor.values[v] * form.values[v] / total;
        sum += share * std::pow(std::pow(others_[*sample] * share, k_) / powers_[v], sign_);
      }
      if (sum > 1 + 1e-11 || others_[*sample] <= 0) {
        std::rotate(order_.begin(), sample, sample + 1);
        return -1;
      }
      if (sum < 1) all += 1 - sum;
    }
    return all / static_cast<double>(order_.size());
  }

  const Goal& goal_;
  std::vector<Term> roots_;
  int k_;
  Term other_;
  int sign_;
  std::vector<Place> samples_;
  std::vector<std::size_t> order_;
  std::vector<std::vector<int>> symmetries_;
  std::vector<double> powers_;  ///< u^k, for each sample and each root.
  std::vector<double> others_;
};

}  // namespace

Tactic by_holder(std::vector<Term> roots, int degree, Term other, int sign) {
  return [=, roots = std::move(roots)](ProofSearch& search, const Goal& goal, int depth) {
    Holder holder(goal, roots, degree, other, sign);
    std::vector<Tactic> ways;
    for (const std::vector<Term>& weights : holder.weights(search))
      ways.push_back(within(0.5, 0, holder.tactic(weights)));
    return or_else(ways)(search, goal, depth);
  };
}

}  // namespace lemmata::language

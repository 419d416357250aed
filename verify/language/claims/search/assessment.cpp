#include "lemmata/language/claims/search/assessment.hpp"

#include <fmt/format.h>

#include "lemmata/language/claims/search/hypotheses.hpp"
#include "lemmata/language/claims/search/trend.hpp"

namespace lemmata::language {
namespace {

class Assessor {
 public:
  Assessor(const Problem& problem, const TypedCases& cases, double last_size)
      : problem_(problem), cases_(cases), last_size_(last_size) {}

  /// With equalities no pattern can be followed, so the least margins at the sizes solved stand in.
  [[nodiscard]] std::string trend_of_descents() const {
    double solved = 0;
    for (int i = 0; i < problem_.size(); ++i) {
      if ((sizes_.variables & only(i)) != 0)
        solved = std::max(solved, cases_.all.descended.greatest(i));
    }
    if (!has_equalities_ || solved >= last_size_) return "";
    const auto least_up_to = [this](int most) {
      double least = kInfinity;
      for (const auto& [size, margin] : cases_.all.least_margins)
        least = size <= most ? std::min(least, margin) : least;
      return least;
    };
    // The largest sizes are the least well searched, so the trend may show only below them.
    const int top = static_cast<int>(solved) / 4 * 4;
    for (const int size : {top, top / 8 * 4}) {
      const std::array margins{least_up_to(size / 4), least_up_to(size / 2), least_up_to(size)};
      if (would_fall_below_zero(margins, size, last_size_))
        return fmt::format("sizes above {}, the largest at which the equalities were solved",
                           solved);
    }
    return "";
  }

  [[nodiscard]] std::string warning(const std::string& of_patterns) const {
    const CaseNotes& all = cases_.all;
    if (cases_.has_unconfirmed) {
      return "It is plainly false in double precision at a point that meets the hypotheses, but no "
             "exact point near it could be confirmed.";
    }
    if (const std::string trend = of_patterns.empty() ? trend_of_descents() : of_patterns;
        !trend.empty()) {
      return fmt::format(
          "No violation in {} cases, but the margin keeps shrinking, and would change sign at {}.",
          all.met, trend);
    }
    return "";
  }

  [[nodiscard]] std::string degeneracy() const {
    const CaseNotes& all = cases_.all;
    const bool is_rare = has_equalities_ && all.projected == 0 && 2 * all.general < all.tried;
    const bool can_be_general = sizes_.variables == 0 || last_size_ > 1;
    if (problem_.assumptions.empty() || !can_be_general || (all.general > 0 && !is_rare)) return "";
    return all.general == 0 ? "with an array that is 0 or with every size 1"
                            : "such as the identity, that no descent could start from";
  }

  /// Past the sizes of the descents, only a pattern that happens to meet the equalities is a case.
  [[nodiscard]] std::vector<std::string> sizes_left_unsolved() const {
    std::vector<std::string> gaps;
    for (int i = 0; i < problem_.size() && has_equalities_; ++i) {
      const double solved = cases_.all.descended.greatest(i);
      if ((sizes_.variables & only(i)) != 0 && solved > 0 && solved < cases_.all.reach.greatest(i))
        gaps.push_back(
            fmt::format("{} > {} but for special cases", problem_.variables[i].name, solved));
    }
    return gaps;
  }

 private:
  const Problem& problem_;
  const TypedCases& cases_;
  double last_size_;
  Sizes sizes_{problem_};
  /// Besides those of the orthogonal domains, which generated points meet.
  bool has_equalities_ = std::ssize(Hypotheses(problem_).equalities) > orthogonal_count(problem_);
};

}  // namespace

Searched assess(const Problem& problem, const TypedCases& cases, bool has_exact_case,
                const std::string& trend, double last_size) {
  const Assessor assessor(problem, cases, last_size);
  return {.tried = cases.all.tried,
          .met = cases.all.met,
          .reach = cases.all.reach,
          .has_exact_case = has_exact_case,
          .untested = assessor.sizes_left_unsolved(),
          .warning = assessor.warning(trend),
          .degeneracy = assessor.degeneracy()};
}

}  // namespace lemmata::language

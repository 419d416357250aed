#include "lemmata/language/claims/search/domain_search.hpp"

#include <set>

#include <fmt/format.h>

#include "lemmata/language/claims/search/conditions.hpp"
#include "lemmata/language/claims/search/hypotheses.hpp"
#include "lemmata/language/claims/search/schedule.hpp"
#include "lemmata/language/claims/search/ways.hpp"

namespace lemmata::language {
namespace {

/// An equality can be met up to rounding at such an edge, though no point of the domain meets it.
bool has_open_edge(const Problem& problem) {
  return std::ranges::any_of(problem.variables, [](const Variable& variable) {
    return variable.domain == Variable::Domain::kPd || (variable.low.at && variable.low.open) ||
           (variable.high.at && variable.high.open);
  });
}

std::string hypotheses_text(const Problem& problem) {
  std::vector<std::string> texts;
  for (const Expr& assumption : problem.assumptions) {
    const std::string text = assumption.where.text();
    if (std::ranges::count(texts, text) == 0) texts.push_back(text);
  }
  return fmt::format("{}", fmt::join(texts, "; "));
}

class DomainSearch {
 public:
  DomainSearch(const Problem& problem, Ways ways, Findings& findings)
      : problem_(problem), ways_(std::move(ways)), findings_(findings), found_(ways_.all.size()) {}

  void run(const Stream& stream, int cases) {
    const int share = std::max(1, static_cast<int>(ways_.all.size()) / 2);
    for (std::size_t i = 0; i < ways_.all.size() && !findings_.is_violated(); ++i) {
      const Way& way = ways_.all[i];
      findings_.way = way.is_whole ? nullptr : &way.problem;
      if (ways_.all.size() > 1 || !way.is_whole) findings_.met_hypotheses = false;
      const int own = cases / (way.role == Way::Role::kThin ? std::max(share, 4) : share);
      search_one_way(way.problem, i == 0 ? stream : stream.fork(i), own, findings_, found_[i]);
    }
  }

  void conclude() {
    findings_.way = nullptr;
    if (ways_.all.size() > 1) findings_.met_hypotheses = false;
    Searched all;
    for (const std::size_t i : parts()) {
      all.tried += found_[i].tried;
      all.met += found_[i].met;
      all.reach.merge(found_[i].reach);
      findings_.met_hypotheses |= found_[i].has_exact_case;
    }
    Coverage& coverage =
        findings_.coverage.emplace(all.reach.coverage(problem_, all.tried, all.met));
    for (const std::size_t i : parts()) {
      std::vector<std::string> gaps = found_[i].untested;
      if (!found_[i].has_exact_case && parts().size() > 1)
        gaps = {"the case of " + hypotheses_text(ways_.all[i].problem)};
      for (std::string& gap : gaps) {
        if (std::ranges::count(coverage.untested, gap) == 0)
          coverage.untested.push_back(std::move(gap));
      }
    }
    findings_.reservation = reservation();
  }

 private:
  [[nodiscard]] std::vector<std::size_t> parts() const {
    std::vector<std::size_t> indices;
    for (std::size_t i = 0; i < ways_.all.size(); ++i) {
      if (ways_.all[i].role == Way::Role::kPart) indices.push_back(i);
    }
    return indices;
  }

  [[nodiscard]] std::string reservation() const {
    for (std::size_t i = 0; i < ways_.all.size(); ++i) {
      const bool counts = ways_.all[i].role == Way::Role::kPart || !has_open_edge(problem_);
      if (counts && !found_[i].warning.empty()) return found_[i].warning;
    }
    if (ways_.hides_equalities)
      return "Its conditions have too many cases to solve for the equalities in each. Split it.";
    return findings_.met_hypotheses ? uncovered_part() : "";
  }

  /// Sides of several `or` may contradict each other, so it is enough that each is met in some
  /// part. Beside a general part, one may be degenerate if it has no equality but those that say
  /// so.
  [[nodiscard]] std::string uncovered_part() const {
    const auto is_general = [this](std::size_t i) {
      return found_[i].has_exact_case && found_[i].degeneracy.empty();
    };
    const bool has_general = std::ranges::any_of(parts(), is_general);
    const auto is_covered = [&](std::size_t i) {
      const auto says_so = [](const Expr* equation) { return sets_to_zero(*equation); };
      const std::vector<const Expr*> equations = Hypotheses(ways_.all[i].problem).equalities;
      return is_general(i) || (has_general && found_[i].has_exact_case &&
                               (equations.empty() || std::ranges::any_of(equations, says_so)));
    };
    std::set<std::string> covered;
    for (const std::size_t i : parts()) {
      if (!is_covered(i)) continue;
      for (const Expr& one : ways_.all[i].problem.assumptions) covered.insert(one.where.text());
    }
    for (const std::size_t i : parts()) {
      const Problem& part = ways_.all[i].problem;
      const auto is_met = [&](const Expr& one) { return covered.contains(one.where.text()); };
      if (std::ranges::all_of(part.assumptions, is_met)) continue;
      if (!found_[i].has_exact_case)
        return fmt::format("No generated case was shown to meet {}.", hypotheses_text(part));
      return fmt::format("The hypotheses{} were met only by degenerate cases, {}.",
                         ways_.all[i].is_whole ? "" : ' ' + hypotheses_text(part),
                         found_[i].degeneracy);
    }
    return "";
  }

  const Problem& problem_;
  Ways ways_;
  Findings& findings_;
  std::vector<Searched> found_;  ///< For each way.
};

}  // namespace

void search_domain(const Problem& problem, const Context& context, int cases, Findings& findings) {
  // A first look also shows the prover that the hypotheses can be met, so it takes them as typed.
  Ways ways = cases < kCasesOfARound ? Ways{{{problem, Way::Role::kPart, true}}}
                                     : ways_to_be_false(problem);
  DomainSearch search(problem, std::move(ways), findings);
  try {
    search.run(context.stream.fork(cases), cases);
  } catch (...) {
    search.conclude();
    throw;
  }
  search.conclude();
}

}  // namespace lemmata::language

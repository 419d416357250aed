#include "lemmata/language/scalar_claim.hpp"

#include <fmt/format.h>

#include "lemmata/language/lowering.hpp"
#include "lemmata/language/prover/prover.hpp"
#include "lemmata/language/search/suspects.hpp"
#include "lemmata/language/table.hpp"

namespace lemmata::language {
namespace {

using Kind = Judgement::Kind;

constexpr PerEffort<std::int64_t> kWork{20'000'000, 100'000'000, 1'000'000'000};
constexpr PerEffort<std::int64_t> kMostPoints{300'000, 3'000'000, 30'000'000};
constexpr std::int64_t kFewPoints = 20'000;
constexpr std::int64_t kFewInstances = 64;
constexpr std::int64_t kMostInstances = 20'000;
constexpr std::int64_t kMostPointsTried = 20;

struct Refuted {};

class ScalarClaim {
 public:
  ScalarClaim(const Problem& problem, const Context& context, Findings& findings)
      : problem_(problem),
        context_(context),
        findings_(findings),
        exact_(problem, findings.check_time),
        quick_(problem, findings.check_time),
        table_(problem, findings.check_time),
        suspects_(problem, findings),
        work_(kWork.at(context.effort)) {}

  Outcome run() && {
    const bool has_reals = !std::ranges::all_of(problem_.variables, &Variable::is_whole);
    const std::optional<std::int64_t> rows =
        table_.count(has_reals ? kMostInstances : kMostPoints.at(context_.effort));
    const bool few = rows && *rows <= (has_reals ? kFewInstances : kFewPoints);
    if (!few && guarded([&] {
          return prove(std::vector<Term>(problem_.size()), rows ? work_ / 8 : work_);
        }))
      return closed();
    if (!rows || findings_.is_refuted()) return {.reason = obstacle_};
    steps_ = 0;
    all_empty_ = true;
    const auto visit = [&](const std::vector<long>& row) {
      return has_reals ? prove_row(row) : check_row(row);
    };
    return guarded([&] { return table_.all_of(visit); }) ? closed() : Outcome{.reason = obstacle_};
  }

 private:
  bool guarded(const std::function<bool()>& attempt) {
    try {
      return attempt();
    } catch (const Unevaluable& doubt) {
      obstacle_ = fmt::format("The prover cannot take it on the whole domain: {}.", doubt.what());
    } catch (const Refuted&) {
      // The findings have the witness.
    }
    return false;
  }

  [[nodiscard]] Outcome closed() const {
    Outcome outcome{.evidence = Evidence::kInterval};
    if (all_empty_) {
      outcome.verdict = Verdict::kVacuous;
      outcome.reason = "No point of the domain meets the hypotheses.";
    } else if (!findings_.met_hypotheses) {
      outcome.reason =
          "It holds wherever the hypotheses do, but no point that meets them was found, so it may "
          "be vacuous.";
    } else {
      outcome.verdict = Verdict::kProved;
      outcome.reason =
          steps_ == 0 && checked_ > 0
              ? fmt::format("Certified arithmetic confirms it at each of the {} points.", checked_)
              : fmt::format("It holds on the whole domain, by a checked proof of {} {}.", steps_,
                            steps_ == 1 ? "step" : "steps");
      if (checked_ == 0) outcome.figures.push_back({"proof_steps", static_cast<double>(steps_)});
    }
    return outcome;
  }

  bool check_row(const std::vector<long>& row) {
    std::vector<Span> spans;
    spans.reserve(row.size());
    for (const long value : row) spans.emplace_back(static_cast<double>(value));
    Kind kind = screen(problem_, quick_, spans);
    if (kind == Kind::kUndecided) {
      const std::vector<Term> point = table_.terms_of(row);
      kind = judge(problem_, exact_, Assignment<Term>(point.begin(), point.end())).kind;
      if (kind != Kind::kHolds && kind != Kind::kOutside && exact_.steps < exact_.most_steps)
        kind = findings_.consider(point);
      if (kind != Kind::kHolds && kind != Kind::kOutside) {
        obstacle_ = fmt::format(
            "Certified arithmetic cannot decide it at {}, so that point and those after it are not "
            "proved.",
            fmt::join(row, ", "));
        return false;
      }
    }
    if (kind == Kind::kOutside) return true;
    ++checked_;
    ++findings_.cases.fast;
    findings_.met_hypotheses = true;
    all_empty_ = false;
    return true;
  }

  bool prove_row(const std::vector<long>& row) {
    if (spent_ > 3 * work_) throw Unevaluable("there are too many integer cases for this --effort");
    return prove(table_.terms_of(row), work_);
  }

  bool prove(const std::vector<Term>& fixed, std::int64_t work) {
    const std::optional<Lowered> lowered = lower(problem_, exact_, fixed);
    if (!lowered) return true;
    const auto& [box, hypotheses, subject] = *lowered;
    const Term absent = make(Op::kNot, hypotheses);
    const Term claim = make(Op::kOr, absent, subject);
    if (!findings_.met_hypotheses && all_empty_) {
      if (close(goals_of_truth(box, {}, absent), work / 4) &&
          close(goals_of_definedness(box, {}, absent), work))
        return true;
    }
    all_empty_ = false;
    if (!close(goals_of_definedness(box, {}, claim), work)) {
      obstacle_ = fmt::format("It is not shown to be defined for {}.", unproved_);
      return false;
    }
    if (close(goals_of_truth(box, {}, claim), work)) return true;
    obstacle_ = fmt::format("No proof was found for {}.", unproved_);
    return false;
  }

  /// A point shows that the claim is not vacuous even if the statement cannot be decided there.
  void note_if_in_domain(const std::vector<Term>& point) {
    if (findings_.met_hypotheses || ++points_tried_ > kMostPointsTried) return;
    const auto is_number = [](Term x) { return x->is_closed() && x->span.defined; };
    findings_.met_hypotheses =
        std::ranges::all_of(point, is_number) &&
        judge_hypotheses(problem_, exact_, {point.begin(), point.end()}).kind == Kind::kHolds;
  }

  /// Whether each goal has a proof that the kernel accepts.
  bool close(const std::vector<Goal>& goals, std::int64_t work) {
    const ProverSettings settings{work, findings_.check_time,
                                  [this](const std::vector<Term>& point, bool stuck) {
                                    suspects_.examine(point, stuck);
                                    if (findings_.is_refuted()) throw Refuted();
                                    note_if_in_domain(point);
                                  }};
    return std::ranges::all_of(goals, [&](const Goal& goal) {
      const ProofSearch search = search_proof(goal, settings);
      spent_ += search.work;
      if (!search.proof) unproved_ = box_text(problem_, search.unproved);
      return check_proof(goal, search.proof, [this](const Goal& /*goal*/, const Step& /*step*/) {
        findings_.check_time();
        ++steps_;
      });
    });
  }

  const Problem& problem_;
  const Context& context_;
  Findings& findings_;
  Evaluator<Term> exact_;
  Evaluator<Span> quick_;
  Table table_;
  Suspects suspects_;
  std::int64_t work_;
  std::int64_t spent_ = 0;
  std::int64_t steps_ = 0;
  std::int64_t checked_ = 0;
  std::int64_t points_tried_ = 0;
  /// Every part so far was shown to have no point that meets the hypotheses.
  bool all_empty_ = true;
  std::string unproved_;
  std::string obstacle_;
};

}  // namespace

Outcome prove_scalar_claim(const Problem& problem, const Context& context, Findings& findings) {
  const TermPool pool;
  return ScalarClaim(problem, context, findings).run();
}

std::int64_t prover_work(Effort effort) { return kWork.at(effort); }

bool is_small_table(const Problem& problem, const Findings& findings) {
  const TermPool pool;
  return std::ranges::all_of(problem.variables, &Variable::is_whole) &&
         Table(problem, findings.check_time).count(kFewPoints);
}

}  // namespace lemmata::language

#include "lemmata/language/claims/scalar_claim.hpp"

#include <fmt/format.h>

#include "lemmata/language/claims/search/suspects.hpp"
#include "lemmata/language/kernel/integer_table.hpp"
#include "lemmata/language/kernel/lowering.hpp"
#include "lemmata/language/tactics/constraints/cores.hpp"

namespace lemmata::language {
namespace {

using Kind = Judgement::Kind;

constexpr PerEffort<Work> kWork{kBillion / 5, kBillion, 10 * kBillion};
constexpr PerEffort<std::int64_t> kMostPoints{300'000, 3'000'000, 30'000'000};
constexpr std::int64_t kFewPoints = 20'000;
constexpr std::int64_t kFewInstances = 64;
constexpr std::int64_t kMostInstances = 20'000;
constexpr std::int64_t kMostPointsTried = 20;

struct Refuted {};

/// Answers the kernel by search_proof, and follows up the places where that fails.
class SearchingProver : public Prover {
 public:
  SearchingProver(const Problem& problem, Findings& findings, std::function<void()> look_again)
      : problem_(problem),
        findings_(findings),
        look_again_(std::move(look_again)),
        exact_(problem),
        suspects_(problem, findings) {}

  /// `work` is for each goal, and `total` for all of them.
  std::optional<Theorem> attempt(decltype(&Theorem::on_box) derive, Work work, Work total) {
    is_one_box_ = derive == &Theorem::on_box;
    work_ = work;
    left_ = total;
    try {
      return derive(problem_, *this);
    } catch (const Unevaluable& why) {
      obstacle = fmt::format("The prover cannot take it on the whole domain: {}.", why.what());
    } catch (const Refuted&) {
      // The findings have the witness.
    }
    return std::nullopt;
  }

  /// A goal that fails at a point is looked for first, so that it need not wait for hard ones.
  void foresee(const std::vector<Goal>& goals, Purpose purpose) override {
    cores_.reset();
    if (!is_one_box_) return;
    cores_.emplace([this](const std::vector<Term>& point) { judge_point(point); });
    for (const Goal& goal : goals) {
      const bool is_emptiness = purpose == Purpose::kEmptiness;
      if (is_emptiness && findings_.met_hypotheses) return;
      if (is_emptiness || !goal.given.empty()) cores_->look_at(goal);
    }
    if (!cores_->met_unsolvable_equation() || !look_again_) return;
    std::exchange(look_again_, nullptr)();
    if (findings_.is_refuted()) throw Refuted();
  }

  ProofTree prove(const Goal& goal, Purpose purpose) override {
    if (purpose == Purpose::kEmptiness && findings_.met_hypotheses) return nullptr;
    if (left_ < 0) throw Unevaluable("there are too many integer cases for this --effort");
    const auto suspect = [this](const std::vector<Term>& point, bool stuck) {
      suspects_.examine(point, stuck);
      if (findings_.is_refuted()) throw Refuted();
      note_if_in_domain(point);
    };
    const SearchSettings settings{purpose == Purpose::kEmptiness ? work_ / 4 : work_, suspect};
    const SearchResult search =
        cores_ ? cores_->search(goal, settings) : search_proof(goal, settings);
    left_ -= search.work;
    if (search.proof) return search.proof;
    obstacle = fmt::format(
        "{} for {}.",
        purpose == Purpose::kDefinedness ? "It is not shown to be defined" : "No proof was found",
        box_text(problem_, search.unproved));
    return nullptr;
  }

  void fail_at(const std::vector<Term>& point) override {
    findings_.consider(point);
    std::vector<std::string> values;
    std::ranges::transform(point, std::back_inserter(values), to_text);
    obstacle = fmt::format(
        "Certified arithmetic cannot decide it at {}, so that point and those after it are not "
        "proved.",
        fmt::join(values, ", "));
  }

  std::string obstacle;

 private:
  void judge_point(const std::vector<Term>& point) {
    // What is undecided at a guess says nothing of the claim.
    const int undecided = findings_.undecided;
    findings_.consider(point);
    findings_.undecided = undecided;
    if (findings_.is_refuted()) throw Refuted();
    note_if_in_domain(point);
  }

  /// A point shows that the claim is not vacuous even if the statement cannot be decided there.
  void note_if_in_domain(const std::vector<Term>& point) {
    if (findings_.met_hypotheses || ++points_tried_ > kMostPointsTried) return;
    findings_.met_hypotheses =
        std::ranges::all_of(point, is_number) &&
        judge_hypotheses(problem_, exact_, {point.begin(), point.end()}).kind == Kind::kHolds;
  }

  const Problem& problem_;
  Findings& findings_;
  std::function<void()> look_again_;
  Evaluator<Term> exact_;
  Suspects suspects_;
  /// A table has too many boxes to look for the cores of each.
  bool is_one_box_ = false;
  std::optional<CoreSearch> cores_;
  Work work_ = 0;
  Work left_ = 0;
  std::int64_t points_tried_ = 0;
};

}  // namespace

Proving prove_scalar_claim(const Problem& problem, Effort effort, Findings& findings,
                           std::function<void()> look_again) {
  const TermPool pool;
  const bool has_reals = !std::ranges::all_of(problem.variables, &Variable::is_integer);
  const std::optional<std::int64_t> rows =
      IntegerTable(problem).count(has_reals ? kMostInstances : kMostPoints.at(effort));
  const Work work = kWork.at(effort);
  SearchingProver prover(problem, findings, std::move(look_again));
  std::optional<Theorem> theorem;
  if (!rows || *rows > (has_reals ? kFewInstances : kFewPoints))
    theorem =
        prover.attempt(Theorem::on_box, rows ? work / 8 : work, std::numeric_limits<Work>::max());
  if (!theorem && rows && !findings.is_refuted())
    theorem = prover.attempt(Theorem::row_by_row, work, 3 * work);
  if (theorem) return std::move(*theorem);
  return prover.obstacle;
}

Work prover_work(Effort effort) { return kWork.at(effort); }

bool is_small_table(const Problem& problem) {
  const TermPool pool;
  return std::ranges::all_of(problem.variables, &Variable::is_integer) &&
         IntegerTable(problem).count(kFewPoints);
}

}  // namespace lemmata::language

#include "lemmata/engine/run/replay.hpp"

#include <stdexcept>

#include <fmt/format.h>

#include "lemmata/engine/search/judge.hpp"

namespace lemmata {
namespace {

using Shape = WitnessValue::Shape;

constexpr int kShapeTries = 20'000;
constexpr std::size_t kMostRows = 40;

/// The inverse of Case::witness for one entry.
double exact_double(const std::string& text, const std::string& name) {
  const auto part = [](const std::string& digits) {
    Real value;
    const bool is_number =
        !digits.empty() && mpfr_set_str(value.backend().data(), digits.c_str(), 10, MPFR_RNDN) == 0;
    return is_number ? value : Real(std::nan(""));
  };
  // The parts of any double's fraction have fewer bits than this.
  const Precision precision(2200);
  const std::size_t bar = text.find('/');
  const Real value = bar == std::string::npos
                         ? part(text)
                         : part(text.substr(0, bar)) / part(text.substr(bar + 1));
  const double rounded = to_double(value);
  if (std::isfinite(rounded) && rounded == value) return rounded;
  throw std::invalid_argument(fmt::format(
      "the witness has '{:.60}' in {}, which is not the exact value of a double.", text, name));
}

/// Results do not record which shape an empty value has.
bool has_shapes_of(const Witness& witness, const Witness& model) {
  const auto is_empty = [](const WitnessValue& x) { return x.rows.empty() || x.rows[0].empty(); };
  return std::ranges::equal(witness, model, [&](const WitnessValue& a, const WitnessValue& b) {
    const auto length = [](const std::vector<std::string>& row) { return row.size(); };
    return a.name == b.name &&
           ((is_empty(a) && is_empty(b)) ||
            (a.shape == b.shape && std::ranges::equal(a.rows, b.rows, {}, length, length)));
  });
}

/// Witnesses are shrunk, so the tries lean towards the simplest choices.
Case generated_like(const Witness& witness, const std::function<Case(Choices&)>& generate) {
  Stream stream(0);
  for (int attempt = 0; attempt < kShapeTries; ++attempt) {
    const double simplicity = stream.uniform();
    Choices choices([&] { return stream.uniform() < simplicity ? 0 : stream.word(); });
    Case model = generate(choices);
    if (has_shapes_of(witness, model.witness())) return model;
  }
  throw std::invalid_argument("the witness does not have the names and shapes of this claim.");
}

Case case_of(const Witness& witness, const Case& model) {
  Case inputs;
  for (const WitnessValue& value : witness) {
    Matrix<double> entries = model.at(value.name);
    for (Index i = 0; i < entries.rows(); ++i) {
      for (Index j = 0; j < entries.cols(); ++j) {
        const bool is_vector = value.shape == Shape::kVector;
        entries(i, j) = exact_double(is_vector ? value.rows[0][i] : value.rows[i][j], value.name);
      }
    }
    inputs.add({value.name, entries});
  }
  return inputs;
}

std::string side_text(double x) { return fmt::to_string(x); }
std::string side_text(const Real& x) { return x.str(30); }
std::string side_text(const Interval& x) {
  return fmt::format("[{}, {}]", x.lower_double() + 0.0, x.upper_double() + 0.0);  // No −0.
}

template <class T>
void add_sides(std::string_view arithmetic, const std::vector<Assertion<T>>& assertions,
               ReportTable& table) {
  constexpr std::array kSigns{"≤", "≥", "="};
  std::size_t rows = 0;
  for (const Assertion<T>& assertion : assertions) {
    if (assertion.relation == Relation::kTiersAgree || ++rows > kMostRows) continue;
    table.rows.push_back({assertion.name, std::string(arithmetic), side_text(assertion.measured),
                          kSigns.at(static_cast<std::size_t>(assertion.relation)),
                          side_text(assertion.predicted)});
  }
}

}  // namespace

Outcome replay(const Statement& statement, const std::function<Case(Choices&)>& generate,
               const Witness& witness) {
  const Case inputs = case_of(witness, generated_like(witness, generate));
  ReportTable sides{"The sides at the witness",
                    {"Part", "Arithmetic", "Measured", "Should be", "Predicted"}};
  add_sides("double", evaluate(statement.fast, inputs), sides);
  add_sides("reference", evaluate(statement.reference, inputs), sides);
  if (statement.certified) add_sides("interval", evaluate(statement.certified, inputs), sides);
  Outcome outcome{.evidence = Evidence::kInterval,
                  .reason = "Interval arithmetic finds no violation at the witness.",
                  .cases = {1, 1},
                  .witness = witness,
                  .tables = {sides}};
  const Certificate certificate = certify(statement, inputs);
  if (certificate.truth == Truth::kFalse) {
    outcome.verdict = Verdict::kRefuted;
    outcome.reason = certificate.refutation();
  }
  return outcome;
}

Outcome replay(const Claim& claim, const ClaimResult& stored) {
  for (const Check& check : claim.checks) {
    const auto found_it = [&](const CheckResult& result) {
      return result.name == check.name && result.reason == stored.reason;
    };
    const bool is_the_one =
        claim.checks.size() == 1 || std::ranges::any_of(stored.checks, found_it);
    if (is_the_one && check.replay) return check.replay(stored.witness);
  }
  throw std::invalid_argument("none of the claim's checks gave this witness.");
}

}  // namespace lemmata

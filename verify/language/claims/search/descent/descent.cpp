#include "lemmata/language/claims/search/descent/descent.hpp"

#include <deque>

#include "lemmata/numeric/budget.hpp"
#include "lemmata/numeric/linear_algebra.hpp"

namespace lemmata::language {
namespace {

constexpr int kFirstNewtonSteps = 60;
constexpr int kNewtonSteps = 12;
constexpr int kMostIterations = 250;
constexpr int kMostTrials = 14;
constexpr std::size_t kMemory = 12;
constexpr double kPlainViolation = -0.05;  ///< A margin that leaves room to round the point.
constexpr double kInside = 0.05;           ///< The margin at which a violated inequality is aimed.
constexpr double kMostError = 1e-4;        ///< A descent would follow a larger rounding error.

/// Constraints to first order, each scaled to a gradient of about unit length.
struct Linearised {
  Matrix<double> jacobian;
  Vector<double> residuals;
  Vector<double> weights;
  bool is_met = true;

  /// The shortest step that changes the constraints by `change`.
  [[nodiscard]] Vector<double> step(const Vector<double>& change, double damping) const {
    Matrix<double> gram = jacobian.lazyProduct(jacobian.transpose());
    gram.diagonal().array() += damping;
    return jacobian.transpose() * solve<double>(gram, change).col(0);
  }
};

class Constraints {
 public:
  Constraints(SmoothProblem& problem, Vector<double> movable)
      : problem_(problem), program_(problem.program), movable_(std::move(movable)) {}

  /// With `all`, it also moves inside the inequalities.
  bool meet(Vector<double>& z, int steps, bool all) {
    program_.run(z);
    for (int i = 0;; ++i) {
      check_time();
      choose_rows(all);
      linear = linearise();
      if (linear.is_met) return true;
      const double before = linear.residuals.norm();
      if (i == steps || !std::isfinite(before) || !linear.jacobian.allFinite()) return false;
      const Vector<double> step =
          linear.step(linear.residuals, std::clamp(before * before / 100, 1e-12, 1e-2));
      for (double length = std::min(1.0, 2 / step.lpNorm<Eigen::Infinity>()), tries = 0;;
           length /= 3) {
        program_.run(z - length * step);
        if (residuals().cwiseProduct(linear.weights).norm() < before) break;
        if (++tries == 6) return false;
      }
      z = program_.inputs();
    }
  }

  Linearised linear;  ///< Where `meet` ended.

 private:
  void choose_rows(bool all) {
    rows_ = problem_.equalities;
    for (const Slot slot : problem_.inequalities) {
      if (all && !(program_[slot] > kInside / 100)) {
        if (!program_.is_constant(slot) || !(program_[slot] > 0)) rows_.push_back(slot);
      }
    }
  }

  [[nodiscard]] Vector<double> residuals() const {
    Vector<double> r(rows_.size());
    for (std::size_t i = 0; i < rows_.size(); ++i)
      r(Index(i)) = program_[rows_[i]] - (i < problem_.equalities.size() ? 0 : kInside);
    return r;
  }

  Linearised linearise() {
    const auto count = static_cast<Index>(rows_.size());
    Linearised result{Matrix<double>(count, movable_.size()), residuals()};
    if (count == 0) return result;
    Vector<double> errors(count);
    for (Index i = 0; i < count; ++i) {
      const Program::Gradient gradient = program_.gradient({{rows_[i], 1}});
      result.jacobian.row(i) = gradient.slope.cwiseProduct(movable_);
      errors(i) = gradient.error;
    }
    program_.work += count * count * (movable_.size() + count) / 8;
    const Vector<double> tolerances = 16 * errors.array() + errors.maxCoeff() / 4 + 1e-30;
    result.is_met =
        errors.allFinite() && (result.residuals.array().abs() <= tolerances.array()).all();
    const Vector<double> lengths = result.jacobian.rowwise().norm();
    result.weights = (lengths.array() + 1e-4 * lengths.maxCoeff() + 1e-100).inverse();
    result.jacobian = result.weights.asDiagonal() * result.jacobian;
    result.residuals = result.residuals.cwiseProduct(result.weights);
    return result;
  }

  SmoothProblem& problem_;
  Program& program_;
  Vector<double> movable_;
  std::vector<Slot> rows_;
};

struct Iterate {
  Vector<double> z;
  Vector<double> slope;  ///< Along the manifold.
  double value = 0;      ///< With the barrier.
  double margin = 0;
  double error = 0;

  [[nodiscard]] bool is_violated() const { return margin < -1e-11 - 100 * error; }
};

class Minimiser {
 public:
  Minimiser(SmoothProblem& problem, Index inputs, std::int64_t work)
      : constraints(problem, Vector<double>::Ones(inputs)),
        problem_(problem),
        program_(problem.program),
        most_work_(work) {}

  /// With this weight for the barrier. It stays at `z` if the margin is of no use there.
  void minimise(Vector<double>& z, double barrier, int iterations) {
    barrier_ = barrier;
    history_.clear();
    std::optional<Iterate> here = at(z);
    for (int i = 0, stalls = 0; here && i < iterations && stalls < 3 && !is_done(); ++i) {
      std::optional<Iterate> next = line_search(*here, direction(here->slope));
      if (!next) break;
      const Vector<double> step = next->z - here->z;
      const Vector<double> change = next->slope - here->slope;
      if (step.dot(change) > 1e-10 * step.norm() * change.norm())
        history_.emplace_back(step, change);
      if (history_.size() > kMemory) history_.pop_front();
      const double gain = here->value - next->value;
      stalls = gain < 1e-6 * std::abs(next->margin) + next->error ? stalls + 1 : 0;
      here = std::move(next);
      z = here->z;
    }
  }

  Constraints constraints;
  std::optional<Iterate> best;
  std::int64_t cases = 0;

 private:
  [[nodiscard]] bool is_done() const {
    return program_.work > most_work_ || (best && best->margin < kPlainViolation);
  }

  std::optional<Iterate> at(Vector<double> z) {
    if (!z.allFinite() || !constraints.meet(z, kNewtonSteps, false)) return std::nullopt;
    const double margin = program_[problem_.margin];
    double value = margin;
    std::vector<std::pair<Slot, double>> weights{{problem_.margin, 1}};
    for (const Slot slot : problem_.inequalities) {
      const double g = program_[slot];
      if (!(g > 0)) return std::nullopt;
      if (program_.is_constant(slot)) continue;
      value += barrier_ * std::log1p(1 / g);
      weights.emplace_back(slot, -barrier_ / (g * (1 + g)));
    }
    auto [slope, error] = program_.gradient(weights);
    if (!std::isfinite(value) || !slope.allFinite() || !(error < kMostError)) return std::nullopt;
    if (!problem_.equalities.empty())
      slope -= constraints.linear.step(constraints.linear.jacobian * slope, 1e-10);
    ++cases;
    Iterate result{std::move(z), std::move(slope), value, margin, error};
    if (!best || margin + 100 * error < best->margin + 100 * best->error) best = result;
    return result;
  }

  /// The two loops of L-BFGS.
  Vector<double> direction(Vector<double> q) {
    if (history_.empty()) return -0.3 * q / q.lpNorm<Eigen::Infinity>();
    program_.work += q.size() * std::ssize(history_) / 2;
    std::vector<double> shares(history_.size());
    for (std::size_t i = history_.size(); i-- > 0;) {
      const auto& [s, y] = history_[i];
      shares[i] = s.dot(q) / s.dot(y);
      q -= shares[i] * y;
    }
    q *= history_.back().first.dot(history_.back().second) / history_.back().second.squaredNorm();
    for (std::size_t i = 0; i < history_.size(); ++i) {
      const auto& [s, y] = history_[i];
      q += (shares[i] - y.dot(q) / s.dot(y)) * s;
    }
    return -q;
  }

  /// Brackets a step that meets the weak Wolfe conditions, which suit margins with kinks too.
  std::optional<Iterate> line_search(const Iterate& from, const Vector<double>& direction) {
    const double rate = from.slope.dot(direction);
    std::optional<Iterate> found;
    double low = 0;
    double high = kInfinity;
    double length = std::min(1.0, 10 / direction.lpNorm<Eigen::Infinity>());
    for (int i = 0; i < kMostTrials && rate < 0 && !is_done(); ++i) {
      std::optional<Iterate> trial = at(from.z + length * direction);
      if (trial && trial->value <= from.value + 1e-4 * length * rate) {
        found = std::move(trial);
        if (found->slope.dot(direction) >= 0.9 * rate) break;
        low = length;
      } else {
        high = length;
      }
      length = high == kInfinity ? 3 * low : std::lerp(low, high, low > 0 ? 0.5 : 0.3);
    }
    return found;
  }

  SmoothProblem& problem_;
  Program& program_;
  std::int64_t most_work_;
  double barrier_ = 0;
  std::deque<std::pair<Vector<double>, Vector<double>>> history_;
};

}  // namespace

bool project(SmoothProblem& problem, Vector<double>& z, const Vector<double>& movable) {
  return Constraints(problem, movable).meet(z, 2 * kNewtonSteps, false);
}

std::optional<Descent> descend(SmoothProblem& problem, double jitter, Stream& stream,
                               std::int64_t work) {
  Program& program = problem.program;
  Vector<double> z = program.inputs();
  const auto equalities = static_cast<Index>(problem.equalities.size());
  if (z.size() == 0 || equalities * equalities * z.size() > work) return std::nullopt;
  for (double& coordinate : z) coordinate += jitter * stream.normal();
  program.run(z);
  program.calibrate();
  Minimiser minimiser(problem, z.size(), work);
  if (!minimiser.constraints.meet(z, kFirstNewtonSteps, true)) return std::nullopt;
  program.calibrate();
  if (problem.inequalities.empty()) {
    minimiser.minimise(z, 0, kMostIterations);
  } else {
    for (const double barrier : {1e-2, 3e-4, 1e-6})
      minimiser.minimise(z, barrier, kMostIterations / 4);
  }
  const std::optional<Iterate>& best = minimiser.best;
  program.run(best ? best->z : z);
  // A large rounding error can pass an inequality off as met.
  if (std::ranges::any_of(problem.inequalities, [&](Slot g) { return program[g] < -1e-9; }))
    return std::nullopt;
  return Descent{problem.point(), program[problem.margin], best && best->is_violated(),
                 minimiser.cases};
}

}  // namespace lemmata::language

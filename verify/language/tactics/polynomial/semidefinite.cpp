// The direction is that of Helmberg, Kojima and Monteiro, with Mehrotra's corrector, from an
// infeasible start. With no objective the iterates head for the analytic centre, which has the
// greatest rank that a solution can have.

#include "lemmata/language/tactics/polynomial/semidefinite.hpp"

#include "lemmata/numeric/linear_algebra.hpp"
#include "lemmata/numeric/product.hpp"

namespace lemmata::language::semidefinite {
namespace {

using lemmata::product;  // Not that of monomials.

using Dense = Matrix<double>;
using Blocks = std::vector<Dense>;

constexpr int kMostSteps = 70;
constexpr double kShareToTheBoundary = 0.9;

Dense product_of_three(const Dense& a, const Dense& b, const Dense& c) {
  return product(product(a, b), c);
}

double inner(const std::vector<Entry>& row, const Dense& x) {
  double sum = 0;
  for (const auto& [i, j, value] : row) sum += value * (i == j ? x(i, i) : x(i, j) + x(j, i));
  return sum;
}

/// The longest step, up to 1, that keeps x + step·direction well inside the cone.
double step_length(const Blocks& x, const Blocks& direction) {
  double least = 0;
  for (std::size_t k = 0; k < x.size(); ++k) {
    const Dense root = inverse(cholesky(x[k]));
    const double own = lambda_min(product_of_three(root, direction[k], root.transpose()));
    if (std::isnan(own)) return 0;
    least = std::min(least, own);
  }
  return least > -kShareToTheBoundary ? 1 : -kShareToTheBoundary / least;
}

class InteriorPoint {
 public:
  explicit InteriorPoint(const Program& program)
      : program_(program), y_(Vector<double>::Zero(program.right.size())) {
    for (const Block& block : program.blocks) {
      x_.emplace_back(Dense::Identity(block.size, block.size));
      order_ += block.size;
    }
    z_ = x_;
  }

  Solution run(const std::function<void()>& before_step) {
    Solution best{.x = x_};
    double least = std::numeric_limits<double>::infinity();
    for (int step = 0, stalled = 0; step < kMostSteps && stalled < 3; ++step) {
      before_step();
      const double length = advance();
      const double residual = (program_.right - constraints_at(x_)).norm();
      if (is_infeasible()) return {Solution::Status::kInfeasible, {}, y_};
      stalled = residual < 0.95 * least ? 0 : stalled + 1;
      if (residual < least) std::tie(least, best.x) = std::pair(residual, x_);
      if (length > 0 && residual < 1e-3 * least_eigenvalue())
        return {Solution::Status::kInterior, x_};
      if (length == 0 || residual < 1e-14) break;
      if (least > 1e-5) stalled = 0;
    }
    return best;
  }

 private:
  struct Direction {
    Blocks x;
    Vector<double> y;
    Blocks z;
  };

  [[nodiscard]] double least_eigenvalue() const {
    double least = std::numeric_limits<double>::infinity();
    for (const Dense& x : x_) least = std::min(least, lambda_min(x));
    return least;
  }

  /// Z stands for Σ y[r]·A[r], from which it differs by `slack_` times the identity.
  [[nodiscard]] bool is_infeasible() const {
    return -program_.right.dot(y_) > 1e7 * slack_ + 1e-12 * y_.norm();
  }

  [[nodiscard]] Vector<double> constraints_at(const Blocks& x) const {
    Vector<double> values = Vector<double>::Zero(y_.size());
    for (std::size_t k = 0; k < x.size(); ++k) {
      for (Index r = 0; r < y_.size(); ++r) values[r] += inner(program_.blocks[k].rows[r], x[k]);
    }
    return values;
  }

  [[nodiscard]] double gap(const Blocks& x, const Blocks& z) const {
    double sum = 0;
    for (std::size_t k = 0; k < x.size(); ++k) sum += x[k].cwiseProduct(z[k]).sum();
    return sum / order_;
  }

  /// ⟨A[r], X·A[s]·Z⁻¹⟩
  [[nodiscard]] Dense schur_complement() const {
    Dense schur = Dense::Zero(y_.size(), y_.size());
    for (std::size_t k = 0; k < x_.size(); ++k) {
      const Block& block = program_.blocks[k];
      std::vector<Index> used;
      for (Index r = 0; r < y_.size(); ++r) {
        if (!block.rows[r].empty()) used.push_back(r);
      }
      for (auto r = used.begin(); r != used.end(); ++r) {
        Dense left = Dense::Zero(block.size, block.size);
        for (const auto& [i, j, value] : block.rows[*r]) {
          left.col(j) += value * x_[k].col(i);
          if (i != j) left.col(i) += value * x_[k].col(j);
        }
        const Dense image = product(left, z_inverse_[k]);
        for (auto s = r; s != used.end(); ++s) schur(*s, *r) += inner(block.rows[*s], image);
      }
    }
    schur.diagonal() *= 1 + 1e-15;
    return schur.selfadjointView<Eigen::Lower>();
  }

  /// Towards the constraints, with X·Z changed by `wish` times Z.
  [[nodiscard]] Direction direction_for(const Dense& schur, Blocks wish) const {
    for (std::size_t k = 0; k < x_.size(); ++k) wish[k] += slack_ * product(x_[k], z_inverse_[k]);
    const Dense right = constraints_at(wish) + constraints_at(x_) - program_.right;
    Direction direction{.y = lemmata::solve(schur, right)};
    for (std::size_t k = 0; k < x_.size(); ++k) {
      Dense z = Dense::Zero(x_[k].rows(), x_[k].rows());
      for (Index r = 0; r < y_.size(); ++r) {
        for (const auto& [i, j, value] : program_.blocks[k].rows[r])
          z(j, i) = z(i, j) += value * direction.y[r];
      }
      const Dense x = wish[k] - product_of_three(x_[k], z, z_inverse_[k]);
      z.diagonal().array() -= slack_;
      direction.x.emplace_back((x + x.transpose()) / 2);
      direction.z.push_back(std::move(z));
    }
    return direction;
  }

  static Blocks moved(Blocks from, double length, const Blocks& direction) {
    for (std::size_t k = 0; k < from.size(); ++k) from[k] += length * direction[k];
    return from;
  }

  /// Returns the length of the primal step.
  double advance() {
    z_inverse_.clear();
    Blocks wish;
    for (std::size_t k = 0; k < x_.size(); ++k) {
      z_inverse_.push_back(inverse(z_[k]));
      wish.emplace_back(-x_[k]);
    }
    const Dense schur = schur_complement();
    const Direction guess = direction_for(schur, wish);
    const double now = gap(x_, z_);
    const double reached = gap(moved(x_, step_length(x_, guess.x), guess.x),
                               moved(z_, step_length(z_, guess.z), guess.z));
    const double centring = std::clamp(std::pow(reached / now, 2), 0.1, 1.0);
    for (std::size_t k = 0; k < x_.size(); ++k)
      wish[k] +=
          centring * now * z_inverse_[k] - product_of_three(guess.x[k], guess.z[k], z_inverse_[k]);
    const Direction direction = direction_for(schur, wish);
    const double primal = step_length(x_, direction.x);
    const double dual = step_length(z_, direction.z);
    if (primal == 0 || dual == 0) return 0;
    x_ = moved(x_, primal, direction.x);
    z_ = moved(z_, dual, direction.z);
    y_ += dual * direction.y;
    slack_ *= 1 - dual;
    return primal;
  }

  const Program& program_;
  Blocks x_;
  Vector<double> y_;
  Blocks z_;
  Blocks z_inverse_;
  double slack_ = 1;
  double order_ = 0;
};

}  // namespace

Work work_of_a_step(const Program& program) {
  const Work rows = program.right.size();
  Work work = rows * rows * (rows / 30 + 10);
  for (const Block& block : program.blocks) {
    const Work n = block.size;
    Work entries = 0;
    Work used = 0;
    for (const std::vector<Entry>& row : block.rows) {
      entries += std::ssize(row);
      used += row.empty() ? 0 : 1;
    }
    work += 20'000 + 10 * n * n * n + used * (500 + n * n * (2 + n / 30) + entries) + entries * n;
  }
  return work;
}

Solution solve(const Program& program, const std::function<void()>& before_step) {
  return InteriorPoint(program).run(before_step);
}

}  // namespace lemmata::language::semidefinite

#pragma once

// What a user supplies to Algorithm 1: a model and a policy. Both work on one agent at a time and
// on many samples at once. A sample is a row, and agent i's coordinates are consecutive columns.
// Their functions are called from several threads.

#include <optional>
#include <span>
#include <vector>

#include "lemmata/cdcpg/graph.hpp"
#include "lemmata/numeric/noise.hpp"

namespace lemmata::cdcpg {

/// One agent's columns of a batch.
template <class T>
using Columns = Eigen::Block<Matrix<T>>;

/// θ_i for each agent i.
template <class T>
using Parameters = std::vector<Vector<T>>;

/// All that an agent is shown of a batch: the columns of some agents, its own first.
template <class T>
class Window {
 public:
  /// Of the first `samples` rows of `values`, in which each agent has `width` columns.
  Window(const Matrix<T>& values, Index width, std::span<const int> members, Index samples)
      : values_(&values), width_(width), members_(members), samples_(samples) {}
  Window(const Matrix<T>& values, Index width, std::span<const int> members)
      : Window(values, width, members, values.rows()) {}

  [[nodiscard]] Index members() const { return static_cast<Index>(members_.size()); }
  [[nodiscard]] Index samples() const { return samples_; }
  [[nodiscard]] Index coordinates() const { return members() * width_; }

  [[nodiscard]] auto operator[](Index member) const {
    return values_->block(0, members_[member] * width_, samples_, width_);
  }

  /// The members' coordinates are numbered one member after another.
  [[nodiscard]] auto coordinate(Index j) const {
    return values_->col(members_[j / width_] * width_ + j % width_).head(samples_);
  }

  /// A copy with a column for each coordinate.
  [[nodiscard]] Matrix<T> stacked() const {
    Matrix<T> result(samples_, coordinates());
    for (Index j = 0; j < coordinates(); ++j) result.col(j) = coordinate(j);
    return result;
  }

 private:
  const Matrix<T>* values_;
  Index width_;
  std::span<const int> members_;
  Index samples_;
};

template <class T>
struct ModelShape {
  Graph graph;
  Index state_dimension = 1;
  Index action_dimension = 1;
  T gamma;
  T noise_std;
  T drift_bound;                 ///< B_f
  T reward_bound;                ///< r̄
  std::optional<T> state_limit;  ///< If set, each coordinate of a new state is clipped to it.
};

/// A networked MDP: s_i′ = f_i(s_{N_i}, a_{N_i}) + N(0, σ²I), with reward r_i(s_{N_i}, a_{N_i}).
/// The windows are those of Graph::around.
template <class T>
class Model {
 public:
  explicit Model(ModelShape<T> shape) : shape_(std::move(shape)) {}
  virtual ~Model() = default;

  [[nodiscard]] const ModelShape<T>& shape() const { return shape_; }
  [[nodiscard]] const Graph& graph() const { return shape_.graph; }

  virtual void start(int agent, Noise& noise, Columns<T>& states) const = 0;
  virtual void drift(int agent, const Window<T>& states, const Window<T>& actions,
                     Columns<T>& drifts) const = 0;
  [[nodiscard]] virtual Vector<T> reward(int agent, const Window<T>& states,
                                         const Window<T>& actions) const = 0;

 private:
  ModelShape<T> shape_;
};

/// A product of local policies. Agent i's sees the states of N_i^radius.
template <class T>
class Policy {
 public:
  Policy(const Graph& graph, int radius)
      : radius_(radius), windows_(graph.neighbourhoods(radius)) {}
  virtual ~Policy() = default;

  /// κ_π
  [[nodiscard]] int radius() const { return radius_; }
  [[nodiscard]] std::span<const int> window(int agent) const { return windows_[agent]; }

  [[nodiscard]] virtual Vector<T> initial_parameters(int agent) const = 0;
  /// The nearest point of the agent's compact convex set of parameters.
  [[nodiscard]] virtual Vector<T> project(int agent, const Vector<T>& theta) const = 0;

  /// A typical action. Baselines are taken at it, and any function of the states keeps them
  /// unbiased.
  virtual void centre(const Vector<T>& theta, const Window<T>& states,
                      Columns<T>& actions) const = 0;
  virtual void act(const Vector<T>& theta, const Window<T>& states, Noise& noise,
                   Columns<T>& actions) const = 0;
  /// The sum over the samples of weight·∇_θ log π(action | states).
  [[nodiscard]] virtual Vector<T> weighted_score(const Vector<T>& theta, const Window<T>& states,
                                                 const Matrix<T>& actions,
                                                 const Vector<T>& weights) const = 0;

 private:
  int radius_;
  AgentLists windows_;
};

/// A model under a class of policies. Both must outlive it.
template <class T>
struct Network {
  const Model<T>& model;
  const Policy<T>& policy;

  [[nodiscard]] const ModelShape<T>& shape() const { return model.shape(); }
  [[nodiscard]] int agents() const { return model.graph().agents(); }
};

}  // namespace lemmata::cdcpg

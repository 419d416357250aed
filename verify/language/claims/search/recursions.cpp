#include "lemmata/language/claims/search/recursions.hpp"

#include "lemmata/language/core/terms/cost.hpp"
#include "lemmata/language/core/terms/fold.hpp"

namespace lemmata::language {
namespace {

constexpr Work kWorkOnRecursions = kBillion;
constexpr int kLongestRecursion = 512;
constexpr int kStartsOfEachLength = 16;
constexpr int kDigitsOfARecursion = 12;

/// all(k = ..., entry ≤ bound), or with ≥ or ==.
struct AssumedRecursion {
  const Expr* all;
  const Expr* entry;
  const Expr* bound;
  int side;  ///< The sign of entry − bound that it allows, or 0.
};

std::vector<AssumedRecursion> assumed_recursions(const Problem& problem) {
  std::vector<AssumedRecursion> found;
  for (const Expr& all : problem.assumptions) {
    if (all.kind != Expr::Kind::kFold) continue;
    const Expr& body = all.args[2];
    if (body.kind != Expr::Kind::kOp || (body.op != Op::kLessEqual && body.op != Op::kEqual))
      continue;
    for (const int k : {0, 1}) {
      const Expr& entry = body.args[k];
      if (entry.kind != Expr::Kind::kSubscript || entry.args.size() != 2 ||
          entry.args[0].kind != Expr::Kind::kVariable) {
        continue;
      }
      found.push_back({&all, &entry, &body.args[1 - k], body.op == Op::kEqual ? 0 : 2 * k - 1});
      break;
    }
  }
  return found;
}

/// A short rational on this side of x, or x itself.
Term short_beside(Term x, int side) {
  if (side == 0 || (x->value && size_of(*x->value) <= 2) || !x->span.is_bounded()) return x;
  const double beyond = side > 0 ? x->span.high : x->span.low;
  return Term(rounded(beyond + side * 1e-11 * std::abs(beyond), kDigitsOfARecursion));
}

/// One point, built variable by variable.
class RecursionPoint {
 public:
  RecursionPoint(const Problem& problem, Stream& stream)
      : problem_(problem), stream_(stream), evaluator_(problem) {}

  /// Simple numbers and constant vectors. False if some range has none of those that it tries.
  bool start(int length) {
    for (const Variable& declared : problem_.variables) {
      const Term x = simple_value(declared, length);
      if (!x) return false;
      const auto [rows, cols] = evaluator_.shape_of(declared);
      const Axes axes = declared.is_vector() ? kVectorAxes : kMatrixAxes;
      point.push_back(declared.is_scalar() ? Value<Term>(x) : Value<Term>(rows, cols, x, axes));
      evaluator_.bind(static_cast<int>(point.size()) - 1, point.back());
    }
    return true;
  }

  /// An entry that would leave its range stays as it is.
  void follow(const AssumedRecursion& recursion) {
    const int vector = recursion.entry->args[0].index;
    const long to = whole(recursion.all->args[1], {});
    for (long k = whole(recursion.all->args[0], {}); k <= to; ++k) {
      const std::vector<Value<Term>> counter{from_long<Term>(k)};
      const long i = whole(recursion.entry->args[1], counter);
      const Term x =
          short_beside(evaluator_.evaluate(*recursion.bound, counter)(0, 0), recursion.side);
      if (i < 1 || i > point[vector].size()) return;
      if (!evaluator_.within(problem_.variables[vector], x)->is(1)) continue;
      point[vector].entries[i - 1] = x;
      evaluator_.bind(vector, point[vector]);
    }
  }

  Assignment<Term> point;

 private:
  long whole(const Expr& expr, const std::vector<Value<Term>>& locals) {
    return Matrices<Term>::integer(expr, evaluator_.evaluate(expr, locals));
  }

  Term simple_value(const Variable& declared, int length) {
    std::vector<Term> values{0,           1, 1, 2, -1, Term(1) / 2, Term(1) / 10, Term(1) / 100,
                             Term(9) / 10};
    if (declared.is_integer()) values = {length};
    for (const Variable::Bound* end : {&declared.low, &declared.high}) {
      if (end->at) values.push_back(evaluator_.scalar(*end->at));
    }
    std::erase_if(values, [&](Term x) { return !evaluator_.within(declared, x)->is(1); });
    if (values.empty()) return {};
    return values[declared.is_integer() ? 0 : stream_.below(static_cast<int>(values.size()))];
  }

  const Problem& problem_;
  Stream& stream_;
  Evaluator<Term> evaluator_;
};

}  // namespace

void follow_recursions(const Problem& problem, Stream stream, Findings& findings) {
  const std::vector<AssumedRecursion> recursions = assumed_recursions(problem);
  if (recursions.empty()) return;
  const auto try_one = [&](int length) {
    const TermPool pool;
    RecursionPoint built(problem, stream);
    try {
      if (!built.start(length)) return;
      for (const AssumedRecursion& recursion : recursions) built.follow(recursion);
      findings.consider(built.point);
    } catch (const Unevaluable&) {
      // Another point may be easier.
    } catch (const BadInput&) {
      // The point need not meet the hypotheses that guard an index.
    }
  };
  fits_budget(kWorkOnRecursions, [&] {
    for (int length = 2; length <= kLongestRecursion; length *= 2) {
      for (int i = 0; i < kStartsOfEachLength && !findings.is_violated(); ++i) try_one(length);
    }
  });
}

}  // namespace lemmata::language

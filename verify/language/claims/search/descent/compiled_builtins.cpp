// The part of the Compiler that writes out the built-in functions of vectors and matrices.

#include "lemmata/language/claims/search/descent/compiler.hpp"
#include "lemmata/language/core/evaluate/builtins.hpp"

namespace lemmata::language {

Slot Compiler::dot(const Slots& a, const Slots& b) {
  Slots terms = a;
  for (int i = 0; i < a.size(); ++i)
    terms.entries[i] = program_.apply(Op::kMul, a.entries[i], b.entries[i]);
  return reduce(Op::kAdd, terms);
}

Slots Compiler::eigenvalues(const Slots& a) {
  return program_.block(Block::Kind::kEigenvalues, {a}, {a.rows, 1, 0, kVectorAxes});
}

// They are the greatest eigenvalues of [0 A; Aᵀ 0], which keeps the small ones accurate.
Slots Compiler::singular_values(const Slots& a) {
  Slots joined(a.rows + a.cols, a.rows + a.cols, program_.constant(0));
  for (int i = 0; i < a.rows; ++i) {
    for (int j = 0; j < a.cols; ++j) joined(i, a.rows + j) = joined(a.rows + j, i) = a(i, j);
  }
  const Slots all = eigenvalues(joined);
  Slots values(std::min(a.rows, a.cols), 1, 0, kVectorAxes);
  std::copy(all.entries.end() - values.rows, all.entries.end(), values.entries.begin());
  return values;
}

Slot Compiler::norm(const Expr& expr, const std::vector<Slots>& args) {
  const Slots& a = args[0];
  const auto size_of = [this](Slot x) { return program_.apply(fn::kAbs, x); };
  const bool infinite = args.size() == 2 && expr.args[1].kind == Expr::Kind::kInfinity;
  if (!infinite && (args.size() == 1 || program_[args[1](0, 0)] == 2)) {
    if (a.is_line()) return program_.apply(fn::kSqrt, dot(a, a));
    const Slots gram = a.rows < a.cols ? product(a, transpose(a)) : product(transpose(a), a);
    return reduce(Op::kMax, eigenvalues(gram).map([&](Slot square) {
      return program_.apply(fn::kSqrt, size_of(square));
    }));
  }
  Slots sizes = a.map(size_of);
  if (sizes.axes.down != infinite) sizes = transpose(sizes);
  return reduce(Op::kMax, product(sizes, Slots(sizes.cols, 1, program_.constant(1))));
}

Slot Compiler::order(const Expr& expr, const std::vector<Slots>& args) {
  const Slots difference = args.size() == 1 ? args[0] : binary(expr, Op::kSub, args[1], args[0]);
  return program_.gap(0, reduce(Op::kMin, eigenvalues(difference)), expr.builtin == Builtin::kIsPd);
}

/// A power of a symmetric matrix, or with no exponent its logarithm.
Slots Compiler::of_spectrum(const Slots& a, std::optional<Slot> exponent) {
  const Slots points = eigenvalues(a);
  Slots values = points;
  Slots slopes = points;
  for (int i = 0; i < points.size(); ++i) {
    const Slot x = points.entries[i];
    const Slot y = exponent ? program_.apply(Op::kPow, x, *exponent) : program_.apply(fn::kLog, x);
    values.entries[i] = y;
    slopes.entries[i] = program_.apply(
        Op::kDiv, exponent ? program_.apply(Op::kMul, *exponent, y) : program_.constant(1), x);
  }
  return program_.block(Block::Kind::kOfSpectrum, {a, points, values, slopes}, program_[a]);
}

Slot Compiler::divergence(const Slots& p, const Slots& q) {
  Slots terms = p;
  for (int i = 0; i < p.size(); ++i) {
    const Slot x = p.entries[i];
    const Slot ratio = program_.apply(Op::kDiv, x, q.entries[q.is_scalar() ? 0 : i]);
    const Slot term = program_.apply(Op::kMul, x, program_.apply(fn::kLog, ratio));
    terms.entries[i] = program_.apply(Op::kIf, program_.apply(fn::kAbs, x), term, 0);
  }
  return reduce(Op::kAdd, terms);
}

Slots Compiler::shifted_exponentials(const Slots& a, Slot shift) {
  return a.map(
      [&](Slot x) { return program_.apply(fn::kExp, program_.apply(Op::kSub, x, shift)); });
}

Slot Compiler::log_sum_exp(const Slots& a) {
  const Slot top = reduce(Op::kMax, a);
  const Slot sum = reduce(Op::kAdd, shifted_exponentials(a, top));
  return program_.apply(Op::kAdd, top, program_.apply(fn::kLog, sum));
}

Slots Compiler::builtin(const Expr& expr, const std::vector<Slots>& args) {
  std::vector<Value<double>> values;
  values.reserve(args.size());
  for (const Slots& a : args) values.push_back(program_[a]);
  // The evaluator's own function checks the shapes, and gives that of the result.
  const Value<double> value = apply_builtin(expr, values);
  if (std::ranges::all_of(args, [this](const Slots& a) { return is_constant(a); }))
    return constants(value);
  const Slots& a = args[0];
  const auto chosen = [&](const Slots& all) { return all.entries[integer(expr.args[1]) - 1]; };
  // For a function that only moves entries about and puts in zeros, as slot 0 is.
  const auto rearranged = [&] {
    const auto number = [](Slot x) { return static_cast<double>(x); };
    return apply_builtin<double>(expr, {a.map(number)}).map([](double x) { return Slot(x); });
  };
  const auto trace = [&] {
    Slots diagonal(a.rows, 1, 0);
    for (int i = 0; i < a.rows; ++i) diagonal.entries[i] = a(i, i);
    return reduce(Op::kAdd, diagonal);
  };
  const auto by_quotients = [&] {
    return program_.block(Block::Kind::kBuiltin, args, value, &expr);
  };
  // clang-format off
  switch (expr.builtin) {
    case Builtin::kTranspose: case Builtin::kDiag: case Builtin::kTril: case Builtin::kTriu: return rearranged();
    case Builtin::kRows: case Builtin::kCols: return constants(value);
    case Builtin::kTrace: return trace();
    case Builtin::kDot: return dot(a, args[1]);
    case Builtin::kNorm: return norm(expr, args);
    case Builtin::kFro: return program_.apply(fn::kSqrt, dot(a, a));
    case Builtin::kDet: return program_.block(Block::Kind::kDeterminant, args, value);
    case Builtin::kInv: return program_.block(Block::Kind::kInverse, args, value);
    case Builtin::kExpm: return program_.block(Block::Kind::kExponential, args, value);
    case Builtin::kEig: return chosen(eigenvalues(a));
    case Builtin::kLambdaMin: return reduce(Op::kMin, eigenvalues(a));
    case Builtin::kLambdaMax: return reduce(Op::kMax, eigenvalues(a));
    case Builtin::kSigmaMin: return reduce(Op::kMin, singular_values(a));
    case Builtin::kSigmaMax: return norm(expr, args);
    case Builtin::kSigma: return chosen(singular_values(a));
    case Builtin::kNuclear: return reduce(Op::kAdd, singular_values(a));
    case Builtin::kIsPsd: case Builtin::kIsPd: return order(expr, args);
    case Builtin::kEntropy: return a.axes == kNumberAxes ? by_quotients() : program_.apply(Op::kNeg, divergence(a, constants(1)));
    case Builtin::kKl: return a.axes == kNumberAxes ? by_quotients() : divergence(a, args[1]);
    case Builtin::kLogSumExp: return log_sum_exp(a);
    case Builtin::kSoftmax: return shifted_exponentials(a, log_sum_exp(a));
    case Builtin::kSqrtm: return of_spectrum(a, program_.constant(0.5));
    case Builtin::kLogm: return of_spectrum(a, std::nullopt);
    case Builtin::kPowm: return of_spectrum(a, args[1](0, 0));
    case Builtin::kBinomial: case Builtin::kIdentity: case Builtin::kOnes: case Builtin::kKron:
    case Builtin::kSpectralRadius: break;
  }
  // clang-format on
  return by_quotients();
}

}  // namespace lemmata::language

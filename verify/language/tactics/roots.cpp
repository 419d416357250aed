#include "lemmata/language/tactics/roots.hpp"

#include "lemmata/language/core/terms/normal_form.hpp"

namespace lemmata::language {
namespace {

constexpr int kMostLayers = 6;

/// Cardano's formula, for a cubic with rational coefficients and one real root. With three, it has
/// no form in real roots.
Term only_root_of_cubic(const std::map<Exponent, Polynomial>& powers) {
  if (powers.size() < 3 || powers.rbegin()->first != 3 * kWhole) return {};
  std::array<Rational, 4> c;
  for (const auto& [exponent, coefficient] : powers) {
    if (exponent < 0 || exponent % kWhole != 0 || !coefficient.constant()) return {};
    c.at(exponent / kWhole) = *coefficient.constant();
  }
  // With x = t − shift it is t³ + 3p·t + 2q.
  const Rational shift = c[2] / (3 * c[3]);
  const Rational p = c[1] / (3 * c[3]) - shift * shift;
  const Rational q = (c[0] / c[3] - shift * (3 * p + shift * shift)) / 2;
  const Rational discriminant = q * q + p * p * p;
  if (discriminant <= 0) return {};
  const Term size = Term(Rational(abs(q))) + make(fn::kSqrt, Term(discriminant));
  const Term u = (q > 0 ? -1 : 1) * pow(size, Term(Rational(1, 3)));
  return u - Term(p) / u - Term(shift);
}

/// The values of u at which c₀ + c₁·u^k + c₂·u^(2k) is 0, given the coefficient of each power.
std::vector<Term> values_of_atom(const std::map<Exponent, Polynomial>& powers, NormalForm& normal) {
  if (const Term root = only_root_of_cubic(powers)) return {root};
  if (powers.size() < 2 || powers.size() > 3 || powers.begin()->first != 0) return {};
  const Exponent k = std::next(powers.begin())->first;
  const Term constant = normal.term_of(powers.at(0));
  const Term linear = normal.term_of(powers.at(k));
  std::vector<Term> of_power{-constant / linear};
  if (powers.size() == 3) {
    if (!powers.contains(2 * k)) return {};
    const Term square = normal.term_of(powers.at(2 * k));
    const Term root = make(fn::kSqrt, pow(linear, 2) - 4 * square * constant);
    of_power = {(root - linear) / (2 * square), (-root - linear) / (2 * square)};
  }
  if (k == kWhole) return of_power;
  const auto root_of = [k](Term power) {
    return k == 2 * kWhole ? make(fn::kSqrt, power) : pow(power, Term(Rational(kWhole, k)));
  };
  std::vector<Term> values;
  for (const Term value : of_power) {
    values.push_back(root_of(value));
    if (k % kWhole == 0) values.push_back(-root_of(k % (2 * kWhole) == 0 ? value : -value));
  }
  return values;
}

/// Terms one of which is 0 if the atom has this value.
std::vector<Term> undone(Term atom, Term value) {
  const Term inner = atom->args[0];
  if (atom->op == fn::kExp) return {inner - make(fn::kLog, value)};
  if (atom->op == fn::kLog) return {inner - make(fn::kExp, value)};
  if (atom->op == fn::kAbs) return {inner - value, inner + value};
  return {atom - value};
}

void add_roots(Term term, int variable, int layers, std::vector<Term>& roots) {
  if (layers == 0 || term->op == Op::kUndefined) return;
  NormalForm normal{Box(kMostVariables)};
  const Polynomial p = normal.factor(normal.of(term)).rest;
  std::vector<Term> atoms = p.atoms();
  std::erase_if(atoms, [variable](Term atom) { return !atom->depends_on(variable); });
  if (atoms.size() != 1) return;
  for (const Term value : values_of_atom(p.in_powers_of(atoms[0]), normal)) {
    if (atoms[0]->op == Op::kVariable) {
      roots.push_back(value);
      continue;
    }
    for (const Term next : undone(atoms[0], value)) add_roots(next, variable, layers - 1, roots);
  }
}

}  // namespace

std::vector<Term> closed_forms_for(Term term, int variable) {
  std::vector<Term> roots;
  add_roots(term, variable, kMostLayers, roots);
  std::erase_if(roots, [](Term root) { return root->is_closed() && !root->span.defined; });
  return roots;
}

std::vector<Term> roots_of(Term term, int variable) {
  std::vector<Term> roots = closed_forms_for(term, variable);
  std::erase_if(roots, [](Term root) { return !root->is_closed(); });
  return roots;
}

}  // namespace lemmata::language

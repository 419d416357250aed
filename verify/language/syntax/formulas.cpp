#include "lemmata/language/syntax/formulas.hpp"

#include "lemmata/language/syntax/parser.hpp"

namespace lemmata::language {
namespace {

constexpr auto kFormulas = std::to_array<Formula>({
    {"log2", "x", "log(x)/log(2)", "log2"},
    {"log10", "x", "log(x)/log(10)", "log10"},
    {"log1p", "x", "log(1 + x)", "log1p"},
    {"expm1", "x", "exp(x) - 1", "expm1"},
    {"ceil", "x", "-floor(-x)", "ceil"},
    {"normcdf", "x", "erfc(-x/sqrt(2))/2", ""},
    {"sign", "x", "if(x > 0, 1, if(x < 0, -1, 0))", ""},
    // The angle of (x, y), in (−π, π]. The last 0/x leaves it undefined at the origin.
    {"atan2", "yx",
     "if(x > 0, atan(y/x), if(y > 0, pi/2 - atan(x/y), if(y < 0, -pi/2 - atan(x/y), pi + 0/x)))",
     ""},
});

Expr parsed(const Formula& formula) {
  std::vector<std::string> parameters;
  for (const char letter : formula.parameters) parameters.emplace_back(1, letter);
  Tokens tokens({std::string(formula.body), std::string(formula.name)});
  Problem none;
  return Parser(tokens, none, {}, parameters).number();
}

}  // namespace

std::span<const Formula> all_formulas() { return kFormulas; }

const Expr& body_of(const Formula& formula) {
  static const std::vector<Expr> bodies = [] {
    std::vector<Expr> all;
    std::ranges::transform(kFormulas, std::back_inserter(all), parsed);
    return all;
  }();
  return bodies[&formula - kFormulas.data()];
}

}  // namespace lemmata::language

#include "lemmata/language/coq/phrase.hpp"

#include <regex>

namespace lemmata::language::coq {

std::string name_in_coq(const std::string& name, const std::string& stand_in) {
  static const std::regex letters(
      "([A-Za-z]|\xCE[\x91-\xA1\xA3-\xA9\xB1-\xBF]|\xCF[\x80-\x89])"
      "(\\w|\xCE[\x91-\xA1\xA3-\xA9\xB1-\xBF]|\xCF[\x80-\x89])*");
  static const std::regex taken(
      "as|at|by|cofix|else|end|exists2?|fix|for|forall|fun|if|in|is|let|match|mod|of|return|then|"
      "using|where|with|IF|Axiom|CoFixpoint|Definition|Fixpoint|Hypothesis|Parameter|Prop|SProp|"
      "Set|Theorem|Type|Variable|R|PI|R(abs|min|max|plus|mult|lt_dec|le_dec|eq_EM_T)|sqrt|exp|ln|"
      "a?(sin|cos|tan)|(sin|cos|tan)h|integer|floor|ceil|log(2|10|1p)|expm1|root|power|over");
  constexpr std::size_t kLongest = 200;
  if (name.size() > kLongest || !std::regex_match(name, letters)) return stand_in + '\'';
  return std::regex_match(name, taken) ? name + '\'' : name;
}

Phrase each(const Phrases& args, const std::function<Expression(std::vector<Expression>)>& build) {
  std::vector<Expression> shown;
  std::vector<Expression> plain;
  for (const Phrase& argument : args) {
    shown.push_back(argument.shown);
    plain.push_back(argument.plain);
  }
  return {build(shown), build(plain)};
}

Phrase phrase(Op op, const Phrases& args) {
  return each(args,
              [op](std::vector<Expression> parts) { return operation(op, std::move(parts)); });
}

Phrase phrase(const Form& form, const Phrases& args) {
  return each(args,
              [&](std::vector<Expression> parts) { return with_form(form, std::move(parts)); });
}

Phrase constant(const Rational& value) { return {number(value), number(value)}; }

Phrase shown_as(const std::string& text, const Phrase& meaning, int level) {
  return {leaf(text, meaning.plain->value, level), meaning.plain};
}

Phrase unequal(const Phrase& a, const Phrase& b) {
  const Phrase negated = phrase(Op::kNot, {phrase(Op::kEqual, {a, b})});
  return shown_as(a.shown->text + " <> " + b.shown->text, negated, kComparison);
}

Phrase is_integer(const Phrase& x) {
  const auto value = [](const std::vector<Term>& args) { return args[0]->is_integer() ? 1 : 0; };
  return phrase({fn::kFloor, "integer {}", kApplication, {kAtom}, value}, {x});
}

Phrase implication(const Phrase& guard, const Phrase& formula) {
  const auto value = [](const std::vector<Term>& args) {
    return make(Op::kOr, make(Op::kNot, args[0]), args[1]);
  };
  return phrase({Op::kOr, "{} -> {}", kImplication, {kDisjunction, kImplication}, value},
                {guard, formula});
}

}  // namespace lemmata::language::coq

#include "lemmata/language/core/terms/term.hpp"

#include <bit>
#include <deque>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include <fmt/format.h>

#include "lemmata/language/core/functions/function.hpp"
#include "lemmata/language/core/terms/cost.hpp"
#include "lemmata/language/core/terms/fold.hpp"

namespace lemmata::language {
namespace {

constexpr std::int64_t kMostBytes = 900'000'000;
constexpr std::int64_t kLeastBytes = 100'000'000;  ///< For a pool inside one that is nearly full.
constexpr std::int64_t kBytesOfATerm = 300;
constexpr int kDeepestText = 12;
constexpr int kDeepestTerm = 3000;

std::size_t low_limb(mpz_srcptr n) { return mpz_getlimbn(n, 0) + mpz_size(n) + mpz_sgn(n); }

struct HashOfNode {
  std::size_t operator()(const Node* node) const {
    std::size_t hash = Op::Kind(node->op) + node->uses;
    const auto mix = [&hash](std::size_t word) { hash = (hash ^ word) * 0x9e3779b97f4a7c15 + 1; };
    for (const Term argument : node->args) mix(argument ? argument->id : 0);
    if (node->value) {
      mix(low_limb(mpq_numref(node->value->backend().data())));
      mix(low_limb(mpq_denref(node->value->backend().data())));
      mix(mpz_sizeinbase(mpq_denref(node->value->backend().data()), 2));
    }
    if (node->op == Op::kFunction) mix(std::bit_cast<std::size_t>(&node->op.function()));
    if (!node->text.empty()) mix(std::hash<std::string>()(node->text));
    return hash;
  }
};

struct SameNode {
  bool operator()(const Node* a, const Node* b) const {
    return a->op == b->op && a->args == b->args && a->uses == b->uses && a->value == b->value &&
           a->text == b->text;
  }
};

bool is_total(Op op, Term b) {
  if (op == Op::kPow) return b->is_integer() && *b->value >= 0;
  if (op == Op::kDiv) return b->is_closed() && !b->span.contains_zero();
  return op != Op::kFunction || op.function().is_total();
}

/// Fills in what follows from the operation and its arguments.
void complete(Node& node) {
  if (node.value) node.span = to_span(*node.value);
  if (arity(node.op) == 0) return;
  std::array<Span, 3> spans;
  node.total = is_total(node.op, node.args[1]);
  for (int i = 0; i < arity(node.op); ++i) {
    node.depth = std::max(node.depth, node.args[i]->depth + 1);
    node.total &= node.args[i]->total;
    spans[i] = node.args[i]->span;
  }
  if (!node.is_closed()) {
    if (node.depth > kDeepestTerm) throw Unevaluable("the expression is too deep");
    return;
  }
  node.span = enclose(node.op, spans[0], spans[1], spans[2]);
  node.total |= node.span.defined;
}

}  // namespace

struct TermPool::Store : std::enable_shared_from_this<Store> {
  std::deque<Node> nodes;
  std::unordered_set<const Node*, HashOfNode, SameNode> index;
  std::int64_t bytes_left = kMostBytes;
};

namespace {

thread_local TermPool::Store* current = nullptr;

Term intern(Node node) {
  const std::int64_t words = node.value ? size_of(*node.value) : 0;
  spend(100 + 4 * words);
  if (const auto found = current->index.find(&node); found != current->index.end()) {
    return Term(*found);
  }
  TermPool::reserve(kBytesOfATerm + 8 * words + std::ssize(node.text));
  spend(500 + (node.is_closed() ? work_of(node.op) : 0));
  complete(node);
  node.id = static_cast<int>(current->nodes.size());
  const Node* kept = &current->nodes.emplace_back(std::move(node));
  current->index.insert(kept);
  return Term(kept);
}

}  // namespace

TermPool::TermPool() : store_(std::make_shared<Store>()), outer_(current) {
  if (outer_ != nullptr) store_->bytes_left = std::max(outer_->bytes_left, kLeastBytes);
  current = store_.get();
}

TermPool::TermPool(Terms terms)
    : store_(std::move(terms)), outer_(std::exchange(current, store_.get())) {}

TermPool::Terms TermPool::current_terms() { return current->shared_from_this(); }

void TermPool::reserve(std::int64_t bytes) {
  if (bytes > current->bytes_left) {
    throw Unevaluable(
        fmt::format("exact arithmetic needs more than its limit of {} MB", kMostBytes / 1'000'000));
  }
  current->bytes_left -= bytes;
}

TermPool::~TermPool() { current = outer_; }

Term::Term(const Rational& value) : Term(intern({.op = Op::kConstant, .value = value})) {}

Term variable(int index) { return intern({.op = Op::kVariable, .uses = only(index)}); }

Term undefined(const std::string& operation) {
  return intern(
      {.op = Op::kUndefined, .total = false, .text = operation, .span = Span::indeterminate()});
}

Term enclosed(const std::string& name, const Span& span, std::shared_ptr<const Interval> interval) {
  return intern({.op = Op::kEnclosed, .text = name, .span = span, .interval = std::move(interval)});
}

Term make(Op op, Term a, Term b, Term c) {
  if (op == Op::kPi) return intern({.op = op, .span = Span::pi()});
  if (const Term simpler = fold(op, a, b, c)) return simpler;
  if ((op == Op::kAdd || op == Op::kMul) && b < a) std::swap(a, b);
  return intern(
      {.op = op, .args = {a, b, c}, .uses = a->uses | (b ? b->uses : 0) | (c ? c->uses : 0)});
}

std::vector<Term> subterms(Term term) {
  std::vector<Term> found{term};
  std::unordered_set<int> seen{term->id};
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Term next = found[i];
    for (const Term argument : next->args) {
      if (argument && seen.insert(argument->id).second) found.push_back(argument);
    }
  }
  spend(80 * std::ssize(found));
  std::sort(found.begin(), found.end());
  return found;
}

Term replace(Term term, const std::vector<std::pair<Term, Term>>& replacements) {
  std::map<Term, Term> images(replacements.begin(), replacements.end());
  const std::function<Term(Term)> image = [&](Term part) {
    if (!part) return part;
    if (const auto found = images.find(part); found != images.end()) return found->second;
    if (part->is_closed() || part->op == Op::kVariable) return part;
    const std::array args{image(part->args[0]), image(part->args[1]), image(part->args[2])};
    return images[part] = args == part->args ? part : make(part->op, args[0], args[1], args[2]);
  };
  return image(term);
}

Term at_point(Term term, const std::vector<Term>& point) {
  std::vector<std::pair<Term, Term>> replacements;
  for (int i = 0; i < std::ssize(point); ++i) {
    if (term->depends_on(i)) replacements.emplace_back(variable(i), point[i]);
  }
  return replace(term, replacements);
}

Span to_span(const Rational& x) {
  MPFR_DECL_INIT(y, 53);
  const bool inexact = mpfr_set_q(y, x.backend().data(), MPFR_RNDD) != 0;
  const double low = mpfr_get_d(y, MPFR_RNDD);
  if (inexact) mpfr_nextabove(y);
  return {low, mpfr_get_d(y, MPFR_RNDU)};
}

bool is_writable(Term term) {
  return term->depth <= kDeepestText &&
         std::ranges::none_of(subterms(term), [](Term part) { return part->op == Op::kEnclosed; });
}

std::string to_text(Term term) {
  if (term->value) return exact_text(*term->value);
  if (term->op == Op::kVariable) return fmt::format("x{}", std::countr_zero(term->uses));
  if (arity(term->op) == 0) return std::string(spelling(term->op));
  const auto operand = [](Term part) {
    const bool bare = part->value ? part->is_integer() && *part->value >= 0
                                  : arity(part->op) < 2 && part->op != Op::kNeg;
    return bare ? to_text(part) : '(' + to_text(part) + ')';
  };
  const auto& [a, b, c] = term->args;
  const std::string_view name = spelling(term->op);
  if (!b) return fmt::format("{}({})", name, to_text(a));
  if (c) return fmt::format("if({}, {}, {})", to_text(a), to_text(b), to_text(c));
  if (term->op == Op::kMin || term->op == Op::kMax) {
    return fmt::format("{}({}, {})", name, to_text(a), to_text(b));
  }
  return fmt::format("{} {} {}", operand(a), name, operand(b));
}

}  // namespace lemmata::language

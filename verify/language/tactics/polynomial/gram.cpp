#include "lemmata/language/tactics/polynomial/gram.hpp"

#include "lemmata/language/core/terms/cost.hpp"
#include "lemmata/language/tactics/polynomial/forms.hpp"

namespace lemmata::language {
namespace {

void add_multiple(GramSystem::Sparse& sum, const Rational& times, const GramSystem::Sparse& part) {
  for (const auto& [place, value] : part) {
    spend_on(times, value);
    const auto entry = sum.try_emplace(place).first;
    entry->second += times * value;
    if (entry->second == 0) sum.erase(entry);
  }
}

}  // namespace

Division divided(Polynomial p, const std::vector<Polynomial>& divisors) {
  if (divisors.empty()) return {{}, std::move(p)};
  Division result{std::vector<Polynomial>(divisors.size())};
  while (!p.is_zero()) {
    const auto [leading, coefficient] = *p.parts.begin();
    const auto divisor =
        std::ranges::find_if(divisors, [&leading = leading](const Polynomial& one) {
          return is_proper(product(leading, one.parts.begin()->first, -1));
        });
    if (divisor == divisors.end()) {
      result.remainder.parts.insert(p.parts.extract(p.parts.begin()));
      continue;
    }
    const Monomial ratio = product(leading, divisor->parts.begin()->first, -1);
    const Rational times = coefficient / divisor->parts.begin()->second;
    result.quotients[divisor - divisors.begin()].add(ratio, times);
    p = std::move(p) - Polynomial(times, ratio) * *divisor;
  }
  return result;
}

GramSystem::GramSystem(const Polynomial& target, std::vector<GramBlock> blocks,
                       const std::vector<Polynomial>& equations)
    : blocks_(std::move(blocks)), target_(rows_of(divided(target, equations).remainder)) {
  for (const auto& row : target_) scale_ = std::max(scale_, abs(row.second));
  for (int k = 0; k < std::ssize(blocks_); ++k) {
    const GramBlock& block = blocks_[k];
    for (int j = 0; j < std::ssize(block.basis); ++j) {
      const Polynomial weighted = block.expanded * block.basis[j];
      for (int i = 0; i <= j; ++i)
        columns_.push_back(
            {{k, i, j}, rows_of(divided(weighted * block.basis[i], equations).remainder)});
    }
  }
  prune();
  eliminate();
}

GramSystem::Sparse GramSystem::rows_of(const Polynomial& p) {
  Sparse rows;
  for (const auto& [monomial, coefficient] : p.parts)
    rows[row_numbers_.try_emplace(monomial, row_numbers_.size()).first->second] = coefficient;
  return rows;
}

// A sum of diagonal entries with weights of one sign is 0 only if each is, and then so is its row.
GramSystem::Members GramSystem::plainly_zero() const {
  constexpr int kMixed = 3;
  std::vector<int> signs(row_numbers_.size());
  for (const auto& row : target_) signs[row.first] = kMixed;
  for (const auto& [unknown, rows] : columns_) {
    spend(20 * std::ssize(rows));
    for (const auto& [row, value] : rows)
      signs[row] |= unknown.i != unknown.j ? kMixed : (value > 0 ? 1 : 2);
  }
  Members members;
  for (const auto& [unknown, rows] : columns_) {
    const auto is_forced = [&signs](const auto& row) { return signs[row.first] != kMixed; };
    if (unknown.i == unknown.j && (rows.empty() || std::ranges::any_of(rows, is_forced)))
      members.emplace(unknown.block, unknown.i);
  }
  return members;
}

void GramSystem::prune() {
  Members dropped;
  for (Members more = plainly_zero(); !more.empty(); more = plainly_zero()) {
    dropped.merge(more);
    std::erase_if(columns_, [&dropped](const Column& column) {
      const auto [block, i, j] = column.unknown;
      return dropped.contains({block, i}) || dropped.contains({block, j});
    });
  }
  std::vector<GramBlock> kept;
  std::map<std::pair<int, int>, std::pair<int, int>> places;
  for (int k = 0; k < std::ssize(blocks_); ++k) {
    GramBlock block{blocks_[k].weight, blocks_[k].expanded};
    for (int i = 0; i < std::ssize(blocks_[k].basis); ++i) {
      if (dropped.contains({k, i})) continue;
      places[{k, i}] = {kept.size(), block.basis.size()};
      block.basis.push_back(blocks_[k].basis[i]);
    }
    if (!block.basis.empty()) kept.push_back(std::move(block));
  }
  blocks_ = std::move(kept);
  for (auto& [unknown, rows] : columns_) {
    const auto [block, i] = places.at({unknown.block, unknown.i});
    unknown = {block, i, places.at({unknown.block, unknown.j}).second};
  }
}

void GramSystem::eliminate() {
  std::ranges::stable_sort(columns_, {}, [](const Column& column) { return column.rows.size(); });
  std::set<int> reached;
  for (const Column& column : columns_) {
    for (const auto& row : column.rows) reached.insert(row.first);
  }
  for (int c = 0; c < std::ssize(columns_) && pivots_.size() < reached.size(); ++c) {
    Sparse rows = columns_[c].rows;
    const Sparse taken = reduce(rows);
    if (rows.empty()) continue;
    const Rational times = 1 / rows.begin()->second;
    Pivot& pivot = pivots_[rows.begin()->first] = {{}, {{c, times}}};
    add_multiple(pivot.rows, times, rows);
    add_multiple(pivot.columns, -times, taken);
  }
}

GramSystem::Sparse GramSystem::reduce(Sparse& rows) const {
  Sparse taken;
  while (!rows.empty() && pivots_.contains(rows.begin()->first)) {
    const Pivot& pivot = pivots_.at(rows.begin()->first);
    const Rational times = rows.begin()->second;
    add_multiple(rows, -times, pivot.rows);
    add_multiple(taken, times, pivot.columns);
  }
  return taken;
}

bool GramSystem::is_solvable() const {
  Sparse rest = target_;
  reduce(rest);
  return rest.empty();
}

std::vector<double> GramSystem::row_norms() const {
  std::vector<double> norms(row_numbers_.size());
  for (const Column& column : columns_) {
    for (const auto& [row, value] : column.rows)
      norms[row] = std::hypot(norms[row], value.convert_to<double>());
  }
  return norms;
}

semidefinite::Program GramSystem::program() const {
  const std::vector<double> norms = row_norms();
  semidefinite::Program program{.right = Vector<double>::Zero(std::ssize(pivots_))};
  std::vector<int> places(norms.size(), -1);
  int count = 0;
  for (const auto& pivot : pivots_) places[pivot.first] = count++;
  for (const auto& [row, value] : target_) {
    if (places[row] >= 0)
      program.right[places[row]] = (value / scale_).convert_to<double>() / norms[row];
  }
  for (const GramBlock& block : blocks_)
    program.blocks.push_back({static_cast<int>(block.basis.size()),
                              std::vector<std::vector<semidefinite::Entry>>(count)});
  for (const auto& [unknown, rows] : columns_) {
    for (const auto& [row, value] : rows) {
      if (places[row] < 0) continue;
      program.blocks[unknown.block].rows[places[row]].push_back(
          {unknown.i, unknown.j, value.convert_to<double>() / norms[row]});
    }
  }
  return program;
}

double GramSystem::moment(const Vector<double>& y, const Monomial& monomial) const {
  const auto row = row_numbers_.find(monomial);
  if (row == row_numbers_.end() || !pivots_.contains(row->second)) return 0;
  return y[std::distance(pivots_.begin(), pivots_.find(row->second))] / row_norms()[row->second];
}

std::vector<std::pair<GramSystem::Unknown, Rational>> GramSystem::corrections(
    const std::function<Rational(const Unknown&)>& entry) const {
  const auto copies = [](const Unknown& unknown) { return unknown.i == unknown.j ? 1 : 2; };
  Sparse rest = target_;
  for (const auto& [unknown, rows] : columns_)
    add_multiple(rest, -copies(unknown) * entry(unknown), rows);
  std::vector<std::pair<Unknown, Rational>> all;
  for (const auto& [column, times] : reduce(rest))
    all.emplace_back(columns_[column].unknown, times / copies(columns_[column].unknown));
  return all;
}

}  // namespace lemmata::language

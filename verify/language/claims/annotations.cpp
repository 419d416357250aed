#include "lemmata/language/claims/annotations.hpp"

#include <cmath>

#include <fmt/format.h>

#include "lemmata/language/claims/toml_values.hpp"

namespace lemmata::language {
namespace {

/// As "A, B and C".
std::string authors_of(const toml::table& paper) {
  const std::vector<Source> names =
      sources_of(paper, paper.contains("author") ? "author" : "authors");
  std::string text;
  for (const Source& name : names) {
    if (!text.empty()) text += &name == &names.back() ? " and " : ", ";
    text += name.text;
  }
  return text;
}

std::string year_of(const toml::table& paper) {
  const auto* number = paper.get_as<std::int64_t>("year");
  return number != nullptr ? std::to_string(number->get()) : text_of(paper, "year");
}

double width_of(const toml::node* node) {
  if (node == nullptr) return 0;
  const double width = node->is_number() ? node->value_or(-1.0) : -1;
  if (std::isfinite(width) && width >= 0) return width;
  throw mistake(node->source(), "the width of a gate must be a finite number, 0 or more.");
}

Gate gate_of(std::string figure, const toml::table& widths) {
  if (!widths.contains("absolute") && !widths.contains("relative"))
    throw mistake(widths.source(), "this gate needs a width: 'absolute', 'relative' or both.");
  return {std::move(figure), width_of(widths.get("absolute")), width_of(widths.get("relative"))};
}

BadInput no_gates(const toml::node& node) {
  return mistake(node.source(),
                 "write gates = {tightness = 0.1}, or gates = [{figure = \"tightness\", absolute = "
                 "0.1, relative = 0.05}].");
}

Gate listed_gate(const toml::node& item) {
  const toml::table* table = item.as_table();
  if (table == nullptr) throw no_gates(item);
  require_known_keys(*table, {"figure", "absolute", "relative"});
  if (text_of(*table, "figure").empty()) throw mistake(item.source(), "this gate has no 'figure'.");
  return gate_of(text_of(*table, "figure"), *table);
}

Gate named_gate(std::string figure, const toml::node& width) {
  const toml::table* widths = width.as_table();
  if (widths == nullptr) return {std::move(figure), width_of(&width)};
  require_known_keys(*widths, {"absolute", "relative"});
  return gate_of(std::move(figure), *widths);
}

}  // namespace

Paper read_paper(const toml::node& node, const std::string& fallback_name) {
  if (!node.is_table())
    throw mistake(node.source(), "write [paper], with one bracket, above its name and citation.");
  const toml::table& table = *node.as_table();
  require_known_keys(table, {"name", "title", "authors", "author", "citation", "journal", "venue",
                             "year", "arxiv", "doi", "url"});
  if (table.contains("author") && table.contains("authors"))
    throw mistake(table.source(), "give 'author' or 'authors', and not both.");
  const std::string title = text_of(table, "title");
  const std::string given = text_of(table, "citation");
  std::vector<std::string> parts;
  // What `citation` says already is not said again.
  const auto add = [&](const std::string& text, std::string_view before = "",
                       std::string_view after = "") {
    if (given.find(text) != std::string::npos) return;
    const bool is_marked = folded(text).starts_with(folded(before)) || text.starts_with("http");
    parts.push_back(is_marked ? text : fmt::format("{}{}{}", before, text, after));
  };
  add(authors_of(table));
  add(title, "“", "”");
  if (!given.empty()) parts.push_back(given);
  add(text_of(table, "journal"));
  add(text_of(table, "venue"));
  add(year_of(table));
  add(text_of(table, "arxiv"), "arXiv:");
  add(text_of(table, "doi"), "doi:");
  add(text_of(table, "url"));
  Paper paper{text_of(table, "name"), fmt::to_string(fmt::join(parts, ", "))};
  if (paper.name.empty()) paper.name = title.empty() ? fallback_name : title;
  return paper;
}

std::vector<Gate> read_gates(const toml::node& node) {
  std::vector<Gate> gates;
  if (const toml::array* list = node.as_array()) {
    for (const toml::node& item : *list) {
      Gate gate = listed_gate(item);
      if (std::ranges::count(gates, gate.figure, &Gate::figure) > 0)
        throw mistake(item.source(), fmt::format("'{}' has two gates.", gate.figure));
      gates.push_back(std::move(gate));
    }
    return gates;
  }
  const toml::table* table = node.as_table();
  if (table == nullptr) throw no_gates(node);
  if (table->contains("figure")) return {listed_gate(node)};
  for (const auto& [figure, width] : *table)
    gates.push_back(named_gate(std::string(figure.str()), width));
  return gates;
}

}  // namespace lemmata::language

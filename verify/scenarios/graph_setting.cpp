#include "lemmata/scenarios/graph_setting.hpp"

#include <algorithm>
#include <set>

#include <fmt/format.h>

#include "lemmata/inputs/file.hpp"
#include "lemmata/inputs/table.hpp"

namespace lemmata {
namespace {

using cdcpg::Graph;
using Edges = std::vector<Graph::Edge>;

constexpr NumberRange kAgentNumbers{.low = 0, .high = kMostAgents, .whole = true};
constexpr std::size_t kMostEdges = 2'000'000;
constexpr const char* kNotAnAgent = "is not an agent's number.";
constexpr const char* kLoop = "is joined to itself.";

/// Anything but a remark, a 1, or the "{}" with which NetworkX ends a row.
bool is_weight(const Table& table, std::size_t column) {
  const std::string_view cell = table.text(column);
  return looks_numeric(cell) ? table.number(column) != 1 : cell.starts_with('{') && cell != "{}";
}

Edges edges_of_file(const std::filesystem::path& path) {
  Table table(path);
  const std::size_t first = table.index_columns();
  const std::size_t columns = table.width() - first;
  if (columns < 2 || (columns > 3 && table.names().empty())) {
    throw BadInput(
        fmt::format("{}: an edge list has two agents in each row, but this has {} columns.",
                    path.string(), columns));
  }
  const auto agent = [&table](std::size_t column) {
    const double number = table.number(column);
    if (!kAgentNumbers.contains(number)) throw table.bad_cell(column, kNotAnAgent);
    return static_cast<int>(number);
  };
  Edges edges;
  while (table.next()) {
    edges.emplace_back(agent(first), agent(first + 1));
    if (edges.back().first == edges.back().second) throw table.bad_cell(first, kLoop);
    if (edges.size() > kMostEdges)
      throw BadInput(
          fmt::format("{}: this is over the limit of {} edges.", path.string(), kMostEdges));
    for (std::size_t column = first + 2; column < table.width(); ++column) {
      if (is_weight(table, column))
        throw table.bad_cell(column, "is a third value, but an edge has two agents and no weight.");
    }
  }
  return edges;
}

Edges edges_of_list(const std::vector<SettingValue>& pairs) {
  const auto agent = [](const SettingValue& value) {
    const std::optional<double> number = read_number(value.text);
    if (number && kAgentNumbers.contains(*number)) return static_cast<int>(*number);
    throw value.error(fmt::format("'{}' {}", value.text, kNotAnAgent));
  };
  Edges edges;
  for (const SettingValue& pair : pairs) {
    if (!pair.items || pair.items->size() != 2) throw pair.error("an edge is a pair, as [0, 1].");
    edges.emplace_back(agent(pair.items->front()), agent(pair.items->back()));
    if (edges.back().first == edges.back().second) {
      throw pair.error(fmt::format("agent {} {}", edges.back().first, kLoop));
    }
  }
  return edges;
}

Graph graph_of_edges(Edges edges, const Settings& settings) {
  const SettingValue& source = settings.value("graph");
  const std::string name = source.items ? "the graph" : settings.path("graph").string();
  std::set<int> named;
  for (const auto& [from, to] : edges) named.insert({from, to});
  if (named.empty())
    throw source.error(fmt::format("{} has no edges. An edge is two agents' numbers.", name));
  const int first = named.contains(0) ? 0 : 1;
  const int spanned = *named.rbegin() - first + 1;
  if (!settings.given("agents") && std::ssize(named) < spanned) {
    throw source.error(fmt::format(
        "{} numbers its agents from {} to {}, but only {} have an edge. Number them without gaps, "
        "or set agents = {} if the others stand alone.",
        name, first, *named.rbegin(), named.size(), spanned));
  }
  const int agents = settings.given("agents") ? settings.integer("agents") : spanned;
  if (agents < spanned) {
    throw source.error(fmt::format("{} has {} agents, but agents is {}.", name, spanned, agents));
  }
  for (auto& [from, to] : edges) {
    from -= first;
    to -= first;
  }
  return {agents, edges};
}

}  // namespace

Graph read_graph(const Settings& settings) {
  const SettingValue& value = settings.value("graph");
  if (value.items) return graph_of_edges(edges_of_list(*value.items), settings);
  const std::map<std::string, Graph (*)(int)> families{
      {"path", Graph::path}, {"ring", Graph::ring}, {"grid", Graph::grid}, {"tree", Graph::tree}};
  if (const auto family = families.find(folded(value.text)); family != families.end()) {
    return family->second(settings.integer("agents"));
  }
  if (is_standard_input(value.text)) return graph_of_edges(edges_of_file(value.text), settings);
  if (!std::filesystem::exists(settings.path("graph"))) {
    throw value.error(fmt::format(
        "graph must be path, ring, grid, tree or an edge-list file, and there is no file '{}'.",
        settings.path("graph").string()));
  }
  return graph_of_edges(edges_of_file(settings.path("graph")), settings);
}

}  // namespace lemmata

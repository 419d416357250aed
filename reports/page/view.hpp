#pragma once

// Pieces of the data that the page's templates are filled with. A key that ends in "_html" holds
// markup, and is the only kind that a template may insert without escaping.

#include <string>
#include <vector>

#include <kainjow/mustache.hpp>

#include "lemmata/reports/page/math.hpp"
#include "lemmata/reports/results.hpp"

namespace lemmata::page {

using Data = kainjow::mustache::data;
using Object = kainjow::mustache::object;
using Template = kainjow::mustache::mustache;

/// The list under "items", or false when it is empty, so that a section can drop its heading too.
template <class Item, class View>
Data section(const std::vector<Item>& items, const View& view) {
  if (items.empty()) return {false};
  Data list(Data::type::list);
  for (const Item& item : items) list.push_back(view(item));
  return {"items", list};
}

inline Data optional_text(const std::string& text) {
  return text.empty() ? Data(false) : Data(text);
}

/// The CSS class of a verdict in words.
std::string class_of(std::string verdict);

/// Whether its text is a user's: it has no basis, or it is from a claim file.
bool is_typed(const ClaimResult& claim);

/// What a user typed is shown as typed, and the text of any other claim as mathematics.
inline Markup markup_of(const ClaimResult& claim) {
  return is_typed(claim) ? escape_html : math_to_html;
}

inline std::string prose(const ClaimResult& claim, const std::string& text) {
  return markup_of(claim)(text);
}

/// The claim's title, or failing that its id.
std::string title_html(const ClaimResult& claim);

/// `certified` keeps every digit of the ends of enclosures, as rounding would move them inward.
std::string figures_html(const std::vector<Figure>& figures, const std::vector<Gate>& gates,
                         bool certified);

std::string plots_html(const std::vector<Plot>& plots, Markup markup);

}  // namespace lemmata::page

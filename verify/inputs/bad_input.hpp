#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "lemmata/inputs/cells.hpp"
#include "lemmata/reports/vocabulary.hpp"

namespace lemmata {

/// A mistake of the user's. The message names it and its place; the program exits with status 2.
struct BadInput : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// The candidate with the fewest edits from `text`, ignoring case. `candidates` is not empty.
std::string nearest_spelling(std::string_view text, const std::vector<std::string>& candidates);

/// As "unknown effort 'quik'. Did you mean 'quick'?", followed by all the choices if they are few.
BadInput unknown(std::string_view kind, std::string_view text,
                 const std::vector<std::string>& valid);

/// The whole text as a finite number, if it is one.
std::optional<double> read_number(std::string_view text);

// Each of these reads the whole text, or throws BadInput that names `what` and the text.

std::uint64_t parse_unsigned(std::string_view what, std::string_view text, std::uint64_t low,
                             std::uint64_t high);

/// A finite number.
double parse_number(std::string_view what, std::string_view text);

/// In any letter case.
template <class Enum>
Enum parse_word(std::string_view what, std::string_view text) {
  if (const std::optional<Enum> value = from_word<Enum>(folded(text))) return *value;
  throw unknown(what, text, {kWords<Enum>.begin(), kWords<Enum>.end()});
}

}  // namespace lemmata

#pragma once

#include <memory>
#include <string>

#include "lemmata/inputs/bad_input.hpp"

namespace lemmata::language {

/// A piece of the language as the user typed it.
struct Source {
  std::string text;
  std::string origin;  ///< A file, or an option such as "--for".
  int line = 0;        ///< Where the text starts in the file; 0 for an option.
  int column = 1;
};

/// Some bytes of a source.
struct Excerpt {
  std::shared_ptr<const Source> source;
  std::size_t begin = 0;
  std::size_t end = 0;

  [[nodiscard]] std::string text() const { return source->text.substr(begin, end - begin); }

  /// The message with the place, the line of text, and carets under the excerpt.
  [[nodiscard]] BadInput error(std::string_view message) const;
};

}  // namespace lemmata::language

#pragma once

// Keeps any bytes as text, wherever they are written.

#include <map>
#include <set>
#include <string>
#include <string_view>

namespace lemmata {

/// Valid UTF-8 that a terminal, a page and XML 1.0 can all hold. U+FFFD stands for each control
/// character but the tab and the line ends, and for whatever is not a character.
std::string printable(std::string_view text);

/// Gives each id a name for a file, without its extension, that no other id got in any letter case.
class FileNames {
 public:
  /// `dash` also comes before the number of a repeat.
  explicit FileNames(char dash = '-') : dash_(dash) {}

  /// ASCII letters, digits, the dash and '_' only, and short enough for any file system.
  std::string take(std::string id);

 private:
  char dash_;
  std::set<std::string> taken_;
  std::map<std::string, int> copies_;  ///< The last number that each stem was given.
};

}  // namespace lemmata

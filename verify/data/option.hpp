#pragma once

#include <functional>
#include <string>

namespace lemmata::data {

/// An option of a data command, which the command line and a claim file's table both offer.
struct Option {
  enum class Kind { kFlag, kValue, kPath };

  std::string name;        ///< Without dashes.
  std::string value_name;  ///< For the help.
  std::string help;
  std::function<void(const std::string&)> set;  ///< Throws BadInput.
  Kind kind = Kind::kValue;
};

}  // namespace lemmata::data

#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace lemmata {

/// For each of `wanted`, the column in `names` that stands for it: one of the same name, apart from
/// a prefix or a suffix, as "next_a" is to "a". Names that have nothing in common go by position.
/// Both lists are of one length. Throws BadInput, naming `file`, if some names match and contradict
/// their positions, while others do not match.
std::vector<std::size_t> column_order(const std::string& file,
                                      const std::vector<std::string>& names,
                                      const std::vector<std::string>& wanted);

}  // namespace lemmata

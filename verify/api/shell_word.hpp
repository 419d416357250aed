#pragma once

#include <string>

namespace lemmata::api {

/// The text as one word of a POSIX shell, quoted unless it is plain.
std::string shell_word(const std::string& text);

}  // namespace lemmata::api

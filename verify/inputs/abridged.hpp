#pragma once

#include <string>
#include <string_view>

namespace lemmata {

/// The text itself if it has at most `most` bytes. Otherwise its two ends, with " … " between them.
/// No UTF-8 character is cut in two.
std::string abridged(std::string_view text, std::size_t most);

/// An error message as it is printed, whatever it quotes. Its start has the place and its end the
/// cause, so both are kept.
std::string abridged_message(std::string_view message);

}  // namespace lemmata

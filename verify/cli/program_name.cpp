#include "lemmata/cli/program_name.hpp"

#include <cerrno>
#include <string_view>

#include "lemmata/api/shell_word.hpp"

namespace lemmata::cli {

std::string program_name() { return api::shell_word(program_invocation_short_name); }

std::string under_own_name(const std::string& command_line) {
  constexpr std::string_view kOurs = "lemmata ";
  const std::size_t start = command_line.find(kOurs);
  if (start == std::string::npos) return command_line;
  return std::string(command_line).replace(start, kOurs.size(), program_name() + ' ');
}

}  // namespace lemmata::cli

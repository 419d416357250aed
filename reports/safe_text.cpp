#include "lemmata/reports/safe_text.hpp"

#include <algorithm>
#include <cctype>

#include <fmt/format.h>

#include "lemmata/reports/json.hpp"

namespace lemmata {
namespace {

/// The length of the character that valid UTF-8 starts with, if it must not be shown; otherwise 0.
std::size_t unprintable_length(std::string_view text) {
  const auto byte = static_cast<unsigned char>(text[0]);
  if (byte < 0x20 || byte == 0x7f) return byte == '\t' || byte == '\n' || byte == '\r' ? 0 : 1;
  if (byte == 0xc2 && static_cast<unsigned char>(text[1]) < 0xa0) return 2;
  return text.starts_with("\uFFFE") || text.starts_with("\uFFFF") ? 3 : 0;
}

std::string lower_case(std::string text) {
  for (char& c : text) c = static_cast<char>(std::tolower(static_cast<unsigned char>(c)));
  return text;
}

}  // namespace

std::string printable(std::string_view text) {
  const std::string valid = valid_utf8(text);
  std::string result;
  result.reserve(valid.size());
  for (std::string_view rest = valid; !rest.empty();) {
    const std::size_t length = unprintable_length(rest);
    if (length == 0) {
      result += rest[0];
    } else {
      result += "\uFFFD";
    }
    rest.remove_prefix(std::max<std::size_t>(length, 1));
  }
  return result;
}

std::string FileNames::take(std::string id) {
  constexpr std::size_t kLongest = 100;
  id.resize(std::clamp<std::size_t>(id.size(), 1, kLongest));
  std::ranges::replace_if(
      id, [this](char c) { return std::isalnum(static_cast<unsigned char>(c)) == 0 && c != dash_; },
      '_');
  std::string name = id;
  for (int& copy = copies_.try_emplace(lower_case(id), 1).first->second;
       !taken_.insert(lower_case(name)).second;)
    name = fmt::format("{}{}{}", id, dash_, ++copy);
  return name;
}

}  // namespace lemmata

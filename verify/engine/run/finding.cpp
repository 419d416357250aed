#include "lemmata/engine/run/finding.hpp"

#include <charconv>

#include <fmt/format.h>

#include "lemmata/reports/gates.hpp"
#include "lemmata/reports/text.hpp"

namespace lemmata {
namespace {

/// As −0.0382, 1720 or 2.66·10^7.
std::string in_print(const Figure& figure, int digits) {
  const auto* value = std::get_if<double>(&figure.value);
  if (value == nullptr) return figure_text(figure);
  std::string text = fmt::format("{:g}", rounded(std::abs(*value), digits));
  if (const std::size_t e = text.find('e'); e != std::string::npos) {
    text = fmt::format("{}·10^{}", text.substr(0, e), std::stoi(text.substr(e + 1)));
  }
  return *value < 0 ? "−" + text : text;
}

}  // namespace

std::string with_figures(std::string_view sentence, const std::vector<Figure>& figures) {
  constexpr int kMostDigits = 17;
  std::string text;
  for (std::size_t close = 0; (close = sentence.find('}')) != std::string_view::npos;
       sentence.remove_prefix(close + 1)) {
    const std::size_t open = sentence.rfind('{', close);
    const std::string_view mark = sentence.substr(open + 1, close - open - 1);
    const std::string_view name = mark.substr(0, mark.find(':'));
    const Figure* figure = open != std::string_view::npos ? find_figure(figures, name) : nullptr;
    if (figure == nullptr) {
      text += sentence.substr(0, close + 1);
      continue;
    }
    int digits = 3;
    if (name != mark) std::from_chars(name.end() + 1, mark.end(), digits);
    text += sentence.substr(0, open);
    text += in_print(*figure, std::clamp(digits, 1, kMostDigits));
  }
  return text.append(sentence);
}

}  // namespace lemmata

#include "lemmata/cli/typed_problem.hpp"

namespace lemmata::cli {

std::vector<Option> problem_options(language::ProblemText& text, const std::string& subject_help) {
  const auto repeated = [](const std::string& name, const std::string& help,
                           std::vector<language::Source>& list) {
    return Option{name, "TEXT", help + " (repeats)",
                  [name, &list](const std::string& typed) {
                    list.push_back({typed, name});
                  },
                  true};
  };
  return {{"-e,--expression", "TEXT", subject_help,
           [&text](const std::string& typed) {
             text.subject = {typed, "-e"};
           }},
          repeated("--for", "A variable and its range, as 'x in [0, 1]'", text.ranges),
          repeated("--assume", "A hypothesis", text.assumptions),
          repeated("--let", "A definition, as 'f(x) = x^2'", text.definitions)};
}

}  // namespace lemmata::cli

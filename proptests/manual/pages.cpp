#include "manual/pages.hpp"

#include <filesystem>
#include <fstream>
#include <iterator>
#include <sstream>

#include "support/program.hpp"

namespace lemmata::test {
namespace {

ShownCommand with_promises(const std::string& line) {
  const std::size_t hash = line.rfind(" # ");
  if (hash == std::string::npos) return {line};
  ShownCommand command{line.substr(0, line.find_last_not_of(' ', hash) + 1)};
  const std::string comment = line.substr(hash + 3);
  command.verdict = from_word<Verdict>(comment.substr(0, comment.find_first_of(" ,:;")));
  if (command.line.find("--expect") == std::string::npos) {
    if (command.verdict == Verdict::kRefuted || command.verdict == Verdict::kVacuous) {
      command.status = 1;
    }
    if (command.verdict == Verdict::kInconclusive) command.status = 3;
  }
  for (const int status : {0, 1, 2, 3}) {
    if (comment.find("exit " + std::to_string(status)) != std::string::npos)
      command.status = status;
  }
  return command;
}

}  // namespace

std::vector<std::string> manual_pages() {
  std::vector<std::string> pages{"README.md"};
  for (const auto& entry : std::filesystem::directory_iterator(source_path("docs"))) {
    if (entry.path().extension() == ".md") pages.push_back("docs" / entry.path().filename());
  }
  std::ranges::sort(pages);
  return pages;
}

std::string source_text(const std::string& path) {
  std::ifstream file(source_path(path));
  return {std::istreambuf_iterator<char>(file), {}};
}

std::vector<std::string> code_blocks(const std::string& markdown, const std::string& language) {
  std::vector<std::string> blocks;
  std::istringstream lines(markdown);
  for (std::string line; std::getline(lines, line);) {
    if (!line.ends_with("```" + language)) continue;
    std::string& block = blocks.emplace_back();
    while (std::getline(lines, line) && !line.ends_with("```")) block += line + '\n';
  }
  return blocks;
}

std::vector<ShownCommand> commands_in(const std::string& script) {
  std::vector<ShownCommand> commands;
  std::istringstream lines(script);
  for (std::string line; std::getline(lines >> std::ws, line);) {
    for (std::string more; line.ends_with('\\') && std::getline(lines >> std::ws, more);) {
      line.pop_back();
      line += more;
    }
    if (!line.starts_with('#')) commands.push_back(with_promises(line));
  }
  return commands;
}

std::string help_examples(const std::string& help) {
  const std::string heading = "\nExamples:\n";
  const std::size_t found = help.find(heading);
  if (found == std::string::npos) return "";
  const std::size_t start = found + heading.size();
  const std::size_t end = (help + "\n").find("\n\n", start - 1) + 1;
  return help.substr(start, end - start);
}

}  // namespace lemmata::test

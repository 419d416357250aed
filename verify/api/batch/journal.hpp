#pragma once

#include <filesystem>
#include <fstream>
#include <map>
#include <optional>
#include <string>

#include "lemmata/reports/results.hpp"

namespace lemmata::api {

/// A hash of the text, in 16 hexadecimal digits.
std::string key_of(std::string_view text);

/// The claims that a run has finished, kept in its output folder until the run is complete.
///
/// The file is named after the program and the run, so no other run takes or replaces it. Its first
/// line describes the run, and each further line is a key, the seconds taken and a claim.
class Journal {
 public:
  struct Entry {
    ClaimResult claim;
    double seconds = 0;
  };

  /// Keeps nothing.
  Journal() = default;

  /// `settings` is for people, and `work` is whatever else tells the run from another. With
  /// `resume`, it throws BadInput if the folder has unfinished runs and this is none of them.
  Journal(const std::filesystem::path& folder, const std::string& settings, const std::string& work,
          bool resume);

  /// The claim that the resumed run finished from the same `inputs`.
  [[nodiscard]] std::optional<Entry> find(const std::string& inputs) const;

  /// It outlasts the process once this returns.
  void add(const std::string& inputs, const Entry& entry);

  /// Once the results are safely written.
  void remove();

 private:
  void index(const std::string& text);

  std::filesystem::path path_;
  std::ofstream file_;
  std::map<std::string, Entry> entries_;
};

}  // namespace lemmata::api

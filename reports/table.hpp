#pragma once

#include <string>
#include <vector>

namespace lemmata {

/// A table for the report, as of a paper's printed values beside the measured ones.
struct ReportTable {
  std::string title;
  std::vector<std::string> header;
  std::vector<std::vector<std::string>> rows;
};

}  // namespace lemmata

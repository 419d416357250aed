#pragma once

#include "lemmata/cli/common_options.hpp"
#include "lemmata/data/option.hpp"

namespace lemmata::cli {

/// What `rate` and `critic` share: their own options beside the common ones, and their output.
class DataCommand {
 public:
  using Check = std::function<void(const api::Options&, const std::string& command)>;

  explicit DataCommand(std::string name) : name_(std::move(name)) {
    common_.detail = Detail::kReasons;
  }

  /// They write to this object, which must outlive them.
  std::vector<Option> options(const std::vector<data::Option>& own);

  /// Performs `check`, and gives it the command as it was typed.
  ExitStatus run(const std::vector<std::string>& operands, const Check& check) const;

 private:
  std::string name_;
  std::string typed_;  ///< The command's own options, quoted for a shell.
  CommonOptions common_;
  bool reads_standard_input_ = false;
};

}  // namespace lemmata::cli

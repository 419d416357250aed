#include "lemmata/api/batch/coq_files.hpp"

#include <cstdio>

#include <fmt/format.h>
#include <sys/wait.h>

#include "lemmata/api/shell_word.hpp"
#include "lemmata/inputs/file.hpp"
#include "lemmata/reports/files.hpp"
#include "lemmata/reports/safe_text.hpp"

namespace lemmata::api {
namespace {

constexpr std::string_view kSignature = "(* Written by Lemmata. *)\n";
constexpr double kCoqSeconds = 300;

/// Coq cannot load a file that is named after a keyword. One that is named after a library hides it
/// from every script in its folder: these are the libraries that scripts commonly import, and the
/// modules that ours name.
constexpr std::string_view kReservedNames =
    " Axiom CoFixpoint Definition Export Fixpoint Hypothesis Import Parameter Prop SProp Set"
    " Theorem Type Variable as at by cofix else end exists exists2 fix for forall fun if in is"
    " let match mod of return then using where with"
    " Arith Ascii Basics Bignums Bool Classical Coq Coquelicot Datatypes ElemFct Field Floats Flocq"
    " FunctionalExtensionality Hierarchy Init Interval Lemmata Lia List Logic Lqa Lra Ltac Ltac2"
    " Morphisms N NArith Nat Notations Nsatz PArith Peano PeanoNat Pos Pos2Nat Prelude Program"
    " Psatz QArith Qreals RIneq Ranalysis Raxioms Rbase Rdefinitions Reals Relations Rfunctions"
    " Ring Rpower Rtrigo Setoid Specif Stdlib String Tactic Tactics Utf8 Vector Wf Z ZArith"
    " mathcomp ssrbool ssreflect ssrfun ";

/// The stem of the file for an id, before repeats are numbered.
std::string module_name(const std::string& id) {
  const std::string name = FileNames('_').take(id);
  const bool usable = std::isalpha(static_cast<unsigned char>(name[0])) != 0 &&
                      kReservedNames.find(' ' + name + ' ') == std::string_view::npos;
  return usable ? name : "claim_" + name;
}

struct CoqRun {
  bool accepted = false;
  std::string objection;  ///< Empty too if Coq or its Interval library is not installed.
};

CoqRun run_coq(const std::string& source, double seconds) {
  constexpr int kTimedOut = 124;
  constexpr int kNotFound = 127;
  std::string name = std::filesystem::temp_directory_path() / "lemmata-coq-XXXXXX";
  if (mkdtemp(name.data()) == nullptr)
    throw std::system_error(errno, std::generic_category(), "cannot make a folder for Coq");
  const std::filesystem::path folder = name;
  replace_file(folder / "Claim.v", source);
  const std::string command = fmt::format(
      "cd {} && timeout --foreground {} coqc -q Claim.v >log 2>&1", shell_word(name), seconds);
  // Unlike system, this leaves Ctrl-C to stop the whole run.
  FILE* const coqc = popen(command.c_str(), "w");  // NOLINT(bugprone-command-processor)
  if (coqc == nullptr) throw std::system_error(errno, std::generic_category(), "cannot start Coq");
  const int status = pclose(coqc);
  const bool compiled = std::filesystem::exists(folder / "Claim.vo");
  const std::string log = read_file(folder / "log");
  std::filesystem::remove_all(folder);

  if (status == 0) return {.accepted = compiled};
  if (WEXITSTATUS(status) == kNotFound || log.find("physical path") != std::string::npos) return {};
  if (WEXITSTATUS(status) == kTimedOut)
    return {.objection = fmt::format("Coq did not finish its script in {} seconds", seconds)};
  return {.objection = WEXITSTATUS(status) == 1 ? "Coq's tactics cannot follow a step of its proof"
                                                : "Coq was stopped before it finished"};
}

}  // namespace

CoqFiles::CoqFiles(const Batch& batch, const Options& options)
    : options_(options), compiled_(batch.compiled) {
  if (!options.coq) return;
  FileNames names('_');
  for (const Job& job : batch.jobs) names_[job.id] = names.take(module_name(job.id)) + ".v";
}

void CoqFiles::write(const Job& job, ClaimResult& result) const {
  if (!options_.coq) return;
  const std::string& name = names_.at(job.id);
  const std::filesystem::path path = *options_.coq / name;
  // A proof from an earlier run may be of a statement that has changed since.
  if (is_regular_file(path) && read_file(path).ends_with(kSignature)) std::filesystem::remove(path);
  std::string obstacle = result.not_exported;
  if (result.verdict == Verdict::kProved && result.theorems.empty() && obstacle.empty())
    obstacle = "it is proved by C++ code on intervals, which has no script for Coq";
  if (!result.theorems.empty() && exists(path)) {
    obstacle = fmt::format("its script would replace {}, which Lemmata did not write", name);
    if (!compiled_) result.theorems.clear();
  } else if (!result.theorems.empty()) {
    const std::string own = result.theorems.front().source;
    const std::string source = fmt::format("{}\n{}", own, kSignature);
    const auto& timeout = options_.settings.timeout;
    const CoqRun run = run_coq(source, timeout ? timeout->count() : kCoqSeconds);
    obstacle = run.objection;
    if (obstacle.empty()) replace_file(path, source);
    for (CoqTheorem& theorem : result.theorems) {
      if (obstacle.empty() && theorem.source == own)
        theorem = {name, theorem.name, source, run.accepted};
    }
    if (!obstacle.empty() && !compiled_) result.theorems.clear();
  }
  if (obstacle.empty()) return;
  result.not_exported = obstacle + '.';
  result.not_exported[0] = static_cast<char>(std::toupper(obstacle[0]));
}

}  // namespace lemmata::api

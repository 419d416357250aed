#pragma once

// One function for each job of the command line. None prints, or keeps anything between calls. Each
// compares its results with the baseline, writes the files that the options ask for, and throws
// BadInput at a mistake of the user's.
//
// Once this process has joined other ranks, all must make the same call. Only rank 0 then has the
// claims, and only it reads the baseline, writes files and tells its listener.

#include <optional>
#include <string>
#include <vector>

#include "lemmata/api/options.hpp"
#include "lemmata/data/critic_options.hpp"
#include "lemmata/data/rate_options.hpp"
#include "lemmata/language/syntax/problem.hpp"

namespace lemmata::api {

/// The claims whose ids match a glob; all of them if there is none.
Results check(const std::vector<Claim>& claims, const std::vector<std::string>& patterns,
              const Options& options);

/// The tables of claim files.
Results audit(const std::vector<std::string>& files, const Options& options);

/// One statement, as the claim "claim".
Results audit(const language::ProblemText& statement, std::optional<Expect> expect,
              const Options& options);

/// The figures are the enclosures of the least and the greatest value.
Results range(const language::ProblemText& expression, const Options& options);

/// `command` is what the results give as the way to repeat them.
Results rate(const data::RateOptions& rate, const Options& options,
             const std::string& command = "");
Results critic(const data::CriticOptions& critic, const Options& options,
               const std::string& command = "");

struct ScenarioRequest {
  std::string name;                      ///< A preset's, or a TOML file's.
  std::vector<std::string> assignments;  ///< Each is KEY=VALUE.
  Tier tier = Tier::kFast;
};

/// Its progress is in percent. Throws OutOfTime at the first report of progress past the timeout.
Results run(const ScenarioRequest& request, const Options& options);

/// Merges stored results. A stored claim that names no paper, as in a baseline, takes that of the
/// one among `claims` with its id and source.
Results report(const std::vector<std::string>& files, const Options& options,
               const std::vector<Claim>& claims = {});

/// Evaluates a stored witness again. The one claim is `ok` if it is reproduced. `claims` are needed
/// for a witness of a claim written in C++.
Results replay(const std::string& file, const std::string& id,
               const std::vector<Claim>& claims = {});

}  // namespace lemmata::api

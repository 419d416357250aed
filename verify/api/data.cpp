// The jobs on users' data.

#include "lemmata/api/batch/batch.hpp"
#include "lemmata/api/jobs.hpp"
#include "lemmata/data/critic.hpp"
#include "lemmata/data/rate.hpp"

namespace lemmata::api {

Results rate(const data::RateOptions& rate, const Options& options, const std::string& command) {
  const auto claims = [&rate](const RunSettings& settings) {
    return data::rate_claims(rate, settings);
  };
  return run_batch({.jobs = {{"rate", claims, command}}}, options);
}

Results critic(const data::CriticOptions& critic, const Options& options,
               const std::string& command) {
  const auto claims = [&critic](const RunSettings& settings) {
    return data::critic_claims(critic, settings);
  };
  return run_batch({.jobs = {{"critic", claims, command}}}, options);
}

}  // namespace lemmata::api

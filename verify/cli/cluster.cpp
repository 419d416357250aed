#include "lemmata/cli/cluster.hpp"

#include <cstdio>

#include <dlfcn.h>
#include <fmt/format.h>

#include "lemmata/api/version.hpp"
#include "lemmata/cli/launcher.hpp"
#include "lemmata/engine/run/ranks.hpp"
#include "lemmata/inputs/bad_input.hpp"
#include "lemmata/numeric/kernels/targets.hpp"

namespace lemmata::cli {

Cluster::Cluster(const std::string& job, const api::Options& options) {
  const std::optional<Launch> launched = launch();
  if (!launched || !launched->by_open_mpi()) return;
  // Open MPI's own plug-ins need its symbols to be global.
  void* const module = dlopen("liblemmata_mpi.so", RTLD_NOW | RTLD_GLOBAL);
  if (module == nullptr) {
    throw BadInput(
        fmt::format("mpirun needs the MPI module, which is built where Open MPI is installed ({}).",
                    dlerror()));
  }
  Ranks group;
  reinterpret_cast<void (*)(Ranks&)>(dlsym(module, "lemmata_mpi_start"))(group);
  finish_ = reinterpret_cast<void (*)()>(dlsym(module, "lemmata_mpi_finish"));
  const std::vector<std::string> shards =
      group.all_gather(launched->owns(options.shard) ? "own" : "");
  if (std::ranges::count(shards, "own") == group.count) return;
  join(group);

  const auto require_alike = [&group](const std::string& own, const char* complaint) {
    if (std::ranges::count(group.all_gather(own), own) != group.count) throw BadInput(complaint);
  };
  require_alike(job + options.run_text(),
                "the ranks were given different work. Under mpirun, all run the same command.");
  // Each rank repeats the serial steps, and they must agree to the last bit.
  require_alike(api::build_key(), "the ranks run different builds of the program.");
  require_alike(kernels::vector_target(),
                "the ranks use different vector instructions. Set LEMMATA_VECTORS to a kind that "
                "all their processors have.");
}

Cluster::~Cluster() {
  // After an error the others may be anywhere. Leaving without them has mpirun end the job.
  if (finish_ == nullptr || std::uncaught_exceptions() > 0) return;
  std::fflush(stdout);
  finish_();
}

}  // namespace lemmata::cli

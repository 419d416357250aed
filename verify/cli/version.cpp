#include "lemmata/cli/version.hpp"

namespace lemmata::cli {

std::string version() { return LEMMATA_VERSION; }

}  // namespace lemmata::cli

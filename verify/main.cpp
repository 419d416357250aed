#include "lemmata/catalogue/catalogue.hpp"
#include "lemmata/cli/program.hpp"
#include "lemmata/numeric/memory.hpp"

int main(int argc, char** argv) {
  lemmata::keep_freed_memory();
  return lemmata::cli::run_program(lemmata::catalogue(), argc, argv);
}

// The library lemmata::main. The program lemmata is this with the built-in catalogue.

#include "lemmata/cli/program.hpp"
#include "lemmata/lemmata.hpp"
#include "lemmata/numeric/memory.hpp"

int main(int argc, char** argv) {
  lemmata::keep_freed_memory();
  return lemmata::cli::run_program(lemmata::catalogue(), argc, argv);
}

#include "lemmata/catalogue/catalogue.hpp"
#include "lemmata/cli/program.hpp"

int main(int argc, char** argv) {
  return lemmata::cli::run_program(lemmata::catalogue(), argc, argv);
}

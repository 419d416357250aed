# clang-tidy 22 leaves system headers alone, which makes it nine times as fast here as Debian's.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - clang-tools=22.1
  - clang-22=22.1

# The peers, and the checkers of their code. The product never needs them.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - numpy>=2
  - scipy>=1.17
  - python-flint
  - threadpoolctl
  - mypy
  - ruff

# The peers, and the checkers of their code. The product never needs them.
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - numpy>=2
  - scipy>=1.17
  - python-flint
  - pytorch-cpu
  # PyTorch would bring MKL in its place, which slows NumPy on AMD processors and would flatter us.
  - libblas=*=*openblas
  - mpmath
  - gmpy2
  - hypothesis
  - z3-solver
  - threadpoolctl
  - mypy
  - ruff

# Arb, FLINT, MPFI, MPFR and GMP have no CMake packages. This build and the installed package both
# find them here, so that no path of the build machine is installed.
if(NOT TARGET lemmata::multiprecision)
  find_library(GMP_LIBRARY gmp REQUIRED)
  find_library(MPFR_LIBRARY mpfr REQUIRED)
  find_library(MPFI_LIBRARY mpfi REQUIRED)
  find_library(FLINT_LIBRARY flint REQUIRED)
  find_library(ARB_LIBRARY NAMES flint-arb arb REQUIRED)
  find_path(MPFI_INCLUDE mpfi.h REQUIRED)
  add_library(lemmata::multiprecision INTERFACE IMPORTED)
  target_include_directories(lemmata::multiprecision INTERFACE ${MPFI_INCLUDE})
  target_link_libraries(lemmata::multiprecision
    INTERFACE ${ARB_LIBRARY} ${FLINT_LIBRARY} ${MPFI_LIBRARY} ${MPFR_LIBRARY} ${GMP_LIBRARY})
endif()

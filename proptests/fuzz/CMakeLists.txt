# A project of its own, for Clang: `./dev fuzz` builds and runs it. Only the parsers are compiled,
# with the sanitizers. The mathematics under them comes from the release build.
cmake_minimum_required(VERSION 3.25)
project(lemmata_fuzz LANGUAGES CXX)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)

file(REAL_PATH ../.. root)
set(release ${root}/build/release)
set(language ${root}/verify/language)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${root}/verify/inputs/*.cpp ${root}/lib/certify/span.cpp
  ${root}/reports/json/*read*.cpp ${root}/verify/scenarios/weather_file.cpp
  ${language}/syntax/*.cpp ${language}/core/*.cpp ${language}/kernel/lowering.cpp)
list(FILTER sources EXCLUDE REGEX toml_file)
file(GLOB layers ${release}/include/*)

add_executable(lemmata_fuzz entry.cpp targets.cpp claim_target.cpp ${sources})
target_compile_features(lemmata_fuzz PRIVATE cxx_std_20)
target_include_directories(lemmata_fuzz PRIVATE .. ${layers})
set(sanitizers -fsanitize=fuzzer,address,undefined -fno-sanitize-recover=all)
# Matrices pass between this code and the release library, so both must allocate them alike.
target_compile_definitions(lemmata_fuzz PRIVATE EIGEN_MALLOC_ALREADY_ALIGNED=1)
target_compile_options(lemmata_fuzz PRIVATE ${sanitizers} -O1 -gline-tables-only -ffp-contract=off)
target_link_options(lemmata_fuzz PRIVATE ${sanitizers})
target_precompile_headers(lemmata_fuzz PRIVATE <filesystem> <functional> <map> <Eigen/Core>
  <boost/multiprecision/eigen.hpp> <boost/multiprecision/mpfr.hpp> <fmt/format.h>)
target_link_libraries(lemmata_fuzz PRIVATE ${release}/lib/liblemmata_neural.a
  ${release}/lib/liblemmata_certify.a ${release}/lib/liblemmata_numeric.a
  ${release}/reports/liblemmata_reports.a
  Eigen3::Eigen fmt hwy tbb flint-arb flint mpfi mpfr gmp)

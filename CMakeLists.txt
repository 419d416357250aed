cmake_minimum_required(VERSION 3.25)
project(lemmata VERSION 0.1.0 LANGUAGES CXX
  DESCRIPTION "Checks numerical claims in double, multiprecision and certified arithmetic")

option(LEMMATA_DEVELOPMENT "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

find_program(CCACHE ccache)
if(CCACHE AND PROJECT_IS_TOP_LEVEL)
  # In depend mode a miss does not preprocess the source a second time.
  set(CMAKE_CXX_COMPILER_LAUNCHER ${CMAKE_COMMAND} -E env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR}
    CCACHE_DEPEND=1 CCACHE_SLOPPINESS=pch_defines,time_macros ${CCACHE})
endif()

# Contraction is off so that a formula rounds the same way on every processor. The vector kernels
# ask for their fused multiply-adds by name.
add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers -ffp-contract=off)

if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  add_compile_options(-Wno-restrict) # GCC 12 raises it inside std::string for correct code.
else()
  add_compile_options("SHELL:-Xclang -fno-pch-timestamp") # So that ccache can keep the header.
endif()

# Another compiler's new warning must not stop a user's build.
if(NOT "${CMAKE_CXX_COMPILER_ID} ${CMAKE_CXX_COMPILER_VERSION}" MATCHES "^(GNU 12|Clang 14)\\.")
  set(CMAKE_COMPILE_WARNING_AS_ERROR OFF)
endif()

include(GNUInstallDirs)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME main)
include(cmake/layers.cmake)
add_subdirectory(lib)
add_subdirectory(reports)
add_subdirectory(verify)

if(PROJECT_IS_TOP_LEVEL)
  include(cmake/package.cmake)
else()
  # A project that fetches this one builds only what it links, and installs none of it.
  set_directory_properties(PROPERTIES EXCLUDE_FROM_ALL TRUE)
endif()

if(LEMMATA_DEVELOPMENT)
  enable_testing()
  add_subdirectory(proptests)
  add_subdirectory(bench EXCLUDE_FROM_ALL)
endif()

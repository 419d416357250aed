find_package(GTest REQUIRED CONFIG)
find_package(hwy REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(pugixml REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX /sanitizers/[^/]*$)
add_executable(lemmata_tests ${sources})
add_dependencies(lemmata_tests lemmata_installable)
target_include_directories(lemmata_tests PRIVATE .)
set_source_files_properties(support/program.cpp PROPERTIES COMPILE_DEFINITIONS
  "LEMMATA_PROGRAM=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/lemmata\";LEMMATA_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
target_link_libraries(lemmata_tests PRIVATE
  lemmata::catalogue lemmata::cli
  GTest::gmock GTest::gtest_main hwy::hwy nlohmann_json::nlohmann_json pugixml::pugixml
  rapidcheck)

# The package's tests build this project as a user would. Here it gets our warnings and linter.
file(GLOB example_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/project/*.cpp)
add_library(lemmata_example OBJECT ${example_sources})
target_link_libraries(lemmata_example PRIVATE lemmata::engine GTest::gtest)

set_source_files_properties(support/users_build.cpp PROPERTIES COMPILE_DEFINITIONS
  "LEMMATA_BUILD=\"${PROJECT_BINARY_DIR}\";LEMMATA_CXX=\"${CMAKE_CXX_COMPILER}\";LEMMATA_CXXFLAGS=\"${CMAKE_CXX_FLAGS}\"")

lemmata_precompile(lemmata_tests lemmata_example)

add_library(lemmata_plain_threads OBJECT sanitizers/plain_threads.cpp)
target_link_libraries(lemmata_plain_threads PRIVATE lemmata::lib)
if(CMAKE_CXX_FLAGS MATCHES "sanitize=thread")
  target_sources(lemmata PRIVATE $<TARGET_OBJECTS:lemmata_plain_threads>)
  target_sources(lemmata_tests PRIVATE $<TARGET_OBJECTS:lemmata_plain_threads>)
endif()

include(GoogleTest)
gtest_discover_tests(lemmata_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

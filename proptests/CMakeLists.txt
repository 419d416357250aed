find_package(GTest REQUIRED CONFIG)
find_package(hwy REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(rapidcheck REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
add_executable(lemmata_tests ${sources})
add_dependencies(lemmata_tests lemmata)
target_include_directories(lemmata_tests PRIVATE .)
set_source_files_properties(support/program.cpp PROPERTIES COMPILE_DEFINITIONS
  "LEMMATA_PROGRAM=\"${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/lemmata\";LEMMATA_SOURCE=\"${PROJECT_SOURCE_DIR}\"")
target_link_libraries(lemmata_tests PRIVATE
  lemmata::catalogue lemmata::cli
  GTest::gmock GTest::gtest_main hwy::hwy nlohmann_json::nlohmann_json rapidcheck)

lemmata_precompile(lemmata_tests)

include(GoogleTest)
gtest_discover_tests(lemmata_tests DISCOVERY_MODE PRE_TEST NO_PRETTY_VALUES)

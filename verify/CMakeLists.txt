find_package(CLI11 2 REQUIRED)
find_package(cereal REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus 3 REQUIRED)

lemmata_layer(engine engine)
target_link_libraries(lemmata_engine
  PUBLIC lemmata::lib lemmata::reports $<BUILD_INTERFACE:cereal::cereal> PRIVATE TBB::tbb)
lemmata_top_header(engine api/lemmata.hpp)
lemmata_top_header(engine api/gtest.hpp)

lemmata_layer(inputs inputs)
target_link_libraries(lemmata_inputs
  PUBLIC lemmata::lib lemmata::reports tomlplusplus::tomlplusplus
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

lemmata_layer(catalogue catalogue)
foreach(proof Ascent Excitation Langevin Obstruction Splitting Sums)
  lemmata_embed(lemmata_catalogue proofs/${proof}.v)
endforeach()
target_link_libraries(lemmata_catalogue PUBLIC lemmata::engine)

lemmata_layer(scenarios scenarios)
target_link_libraries(lemmata_scenarios PUBLIC lemmata::engine lemmata::inputs)

lemmata_layer(data data)
target_link_libraries(lemmata_data PUBLIC lemmata::engine lemmata::inputs)

lemmata_layer(language language)
lemmata_embed(lemmata_language language/coq/Prelude.v)
target_link_libraries(lemmata_language PUBLIC lemmata::engine lemmata::inputs PRIVATE lemmata::data)

lemmata_layer(cli cli)
set_source_files_properties(cli/version.cpp PROPERTIES
  COMPILE_DEFINITIONS LEMMATA_VERSION="${PROJECT_VERSION}")
target_link_libraries(lemmata_cli
  PUBLIC lemmata::engine lemmata::inputs lemmata::scenarios lemmata::data lemmata::language
  PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)

lemmata_library(main STATIC main.cpp)
target_link_libraries(lemmata_main PUBLIC lemmata::engine PRIVATE lemmata::cli)

add_executable(lemmata $<TARGET_OBJECTS:lemmata_main>)
target_link_libraries(lemmata PRIVATE lemmata::catalogue lemmata::cli)

lemmata_precompile(lemmata_engine lemmata_inputs lemmata_catalogue lemmata_scenarios lemmata_data
  lemmata_language lemmata_cli lemmata_main)

add_subdirectory(mpi)

find_package(CLI11 2 REQUIRED)
find_package(cereal REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus 3 REQUIRED)

lemmata_layer(engine engine)
target_link_libraries(lemmata_engine
  PUBLIC lemmata::certify lemmata::stats lemmata::reports $<BUILD_INTERFACE:cereal::cereal>
  PRIVATE TBB::tbb $<BUILD_INTERFACE:lemmata::inputs>)  # Of inputs, only the type BadInput.
lemmata_top_header(engine include/lemmata.hpp)
lemmata_top_header(engine include/gtest.hpp)

lemmata_layer(inputs inputs)
target_link_libraries(lemmata_inputs
  PUBLIC lemmata::certify lemmata::reports tomlplusplus::tomlplusplus
  PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

lemmata_layer(catalogue catalogue)
foreach(proof Ascent Excitation Langevin Obstruction Splitting Sums)
  lemmata_embed(lemmata_catalogue proofs/${proof}.v)
endforeach()
target_link_libraries(lemmata_catalogue PUBLIC lemmata::engine lemmata::lib)

lemmata_layer(scenarios scenarios)
target_link_libraries(lemmata_scenarios PUBLIC lemmata::engine lemmata::inputs lemmata::lib)

lemmata_layer(data data)
target_link_libraries(lemmata_data PUBLIC lemmata::engine lemmata::inputs)

# `proved` and `refuted` rest on the first three, which can include nothing of the others.
foreach(layer core syntax kernel tactics coq claims)
  lemmata_layer(${layer} language/${layer})
endforeach()
target_link_libraries(lemmata_core PUBLIC lemmata::certify lemmata::inputs)
target_link_libraries(lemmata_syntax PUBLIC lemmata::core)
target_link_libraries(lemmata_kernel PUBLIC lemmata::core)
target_link_libraries(lemmata_tactics PUBLIC lemmata::kernel)
lemmata_embed(lemmata_coq language/coq/Prelude.v)
target_link_libraries(lemmata_coq PUBLIC lemmata::tactics)
target_link_libraries(lemmata_claims
  PUBLIC lemmata::syntax lemmata::coq lemmata::engine PRIVATE lemmata::data)
lemmata_group(language core syntax kernel tactics coq claims)

lemmata_layer(api api)
set_source_files_properties(api/version.cpp PROPERTIES
  COMPILE_DEFINITIONS LEMMATA_VERSION="${PROJECT_VERSION}")
target_link_libraries(lemmata_api
  PUBLIC lemmata::engine lemmata::inputs lemmata::scenarios lemmata::data lemmata::language)

lemmata_layer(cli cli)
target_link_libraries(lemmata_cli PUBLIC lemmata::api PRIVATE $<BUILD_INTERFACE:CLI11::CLI11>)

lemmata_library(main STATIC main.cpp)
target_link_libraries(lemmata_main PUBLIC lemmata::engine PRIVATE lemmata::cli)

add_executable(lemmata $<TARGET_OBJECTS:lemmata_main>)
target_link_libraries(lemmata PRIVATE lemmata::catalogue lemmata::cli)

lemmata_precompile(lemmata_engine lemmata_inputs lemmata_catalogue lemmata_scenarios lemmata_data
  lemmata_core lemmata_syntax lemmata_kernel lemmata_tactics lemmata_coq lemmata_claims
  lemmata_api lemmata_cli lemmata_main)

lemmata_compile_together(engine inputs catalogue scenarios data core syntax kernel tactics coq
  claims api cli)

add_subdirectory(mpi)

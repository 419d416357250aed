find_package(CLI11 2 REQUIRED)
find_package(tomlplusplus 3 REQUIRED)

lemmata_layer(engine engine)
target_link_libraries(lemmata_engine PUBLIC lemmata::lib lemmata::reports)

lemmata_layer(inputs inputs)
target_link_libraries(lemmata_inputs
  PUBLIC lemmata::lib lemmata::reports tomlplusplus::tomlplusplus)

lemmata_layer(catalogue catalogue)
target_link_libraries(lemmata_catalogue PUBLIC lemmata::engine)

lemmata_layer(scenarios scenarios)
target_link_libraries(lemmata_scenarios PUBLIC lemmata::engine lemmata::inputs)

lemmata_layer(data data)
target_link_libraries(lemmata_data PUBLIC lemmata::engine lemmata::inputs)

lemmata_layer(language language)
target_link_libraries(lemmata_language PUBLIC lemmata::engine lemmata::inputs PRIVATE lemmata::data)

lemmata_layer(cli cli)
set_source_files_properties(cli/version.cpp PROPERTIES
  COMPILE_DEFINITIONS LEMMATA_VERSION="${PROJECT_VERSION}")
target_link_libraries(lemmata_cli PUBLIC lemmata::engine lemmata::inputs lemmata::scenarios PRIVATE CLI11::CLI11)
target_link_libraries(lemmata_cli PUBLIC lemmata::data)
target_link_libraries(lemmata_cli PUBLIC lemmata::language)

add_executable(lemmata main.cpp)
target_link_libraries(lemmata PRIVATE lemmata::catalogue lemmata::cli)

lemmata_precompile(lemmata_engine lemmata_inputs lemmata_catalogue lemmata_scenarios lemmata_data
  lemmata_language lemmata_cli)

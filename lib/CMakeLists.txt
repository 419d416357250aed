find_package(Boost 1.81 REQUIRED CONFIG)
find_package(Eigen3 3.4 REQUIRED NO_MODULE)
find_package(fmt REQUIRED)
find_package(hwy REQUIRED)
find_package(TBB REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/multiprecision.cmake)
find_path(RANDOM123_INCLUDE Random123/threefry.h REQUIRED)

lemmata_layer(numeric numeric)
target_include_directories(lemmata_numeric SYSTEM PRIVATE ${RANDOM123_INCLUDE})
target_link_libraries(lemmata_numeric
  PUBLIC Boost::headers Eigen3::Eigen fmt::fmt lemmata::multiprecision
  PRIVATE hwy::hwy TBB::tbb)
# Users' statements need it as much as ours.
target_compile_options(lemmata_numeric INTERFACE -ffp-contract=off)

foreach(layer certify stats cdcpg coopts neural)
  lemmata_layer(${layer} ${layer})
  target_precompile_headers(lemmata_${layer} REUSE_FROM lemmata_numeric)
  target_link_libraries(lemmata_${layer} PRIVATE hwy::hwy) # The header is compiled with its macros.
endforeach()
target_link_libraries(lemmata_certify PUBLIC lemmata::numeric)
target_link_libraries(lemmata_stats PUBLIC lemmata::numeric)
target_link_libraries(lemmata_cdcpg PUBLIC lemmata::certify)
target_link_libraries(lemmata_coopts PUBLIC lemmata::numeric)
target_link_libraries(lemmata_neural PUBLIC lemmata::certify lemmata::coopts)
lemmata_compile_together(stats cdcpg)
lemmata_group(lib numeric certify stats cdcpg coopts neural)

foreach(layer numeric certify stats cdcpg coopts neural)
  # The learning loops rely on small fixed-size loops being unrolled.
  target_compile_options(lemmata_${layer} PRIVATE $<$<CONFIG:Release>:-O3>)
endforeach()
target_precompile_headers(lemmata_numeric PRIVATE ${lemmata_slow_headers})

# For lemmata_precompile.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(lemmata_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(lemmata_headers PRIVATE Boost::headers Eigen3::Eigen fmt::fmt)
target_precompile_headers(lemmata_headers PRIVATE ${lemmata_slow_headers})

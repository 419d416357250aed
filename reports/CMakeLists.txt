find_package(fmt REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_package(pugixml REQUIRED)
find_path(MUSTACHE_INCLUDE kainjow/mustache.hpp REQUIRED)

lemmata_layer(reports reports .)
foreach(file IN ITEMS report.html claim.html style.css filter.js)
  lemmata_embed(lemmata_reports page/${file})
endforeach()
target_include_directories(lemmata_reports SYSTEM PRIVATE ${MUSTACHE_INCLUDE})
target_link_libraries(lemmata_reports PUBLIC fmt::fmt
  PRIVATE pugixml::pugixml $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
lemmata_compile_together(reports)

find_package(fmt REQUIRED)
find_package(nlohmann_json 3 REQUIRED)
find_path(MUSTACHE_INCLUDE kainjow/mustache.hpp REQUIRED)

lemmata_layer(reports .)
lemmata_embed(lemmata_reports page/report.html)
lemmata_embed(lemmata_reports page/style.css)
target_include_directories(lemmata_reports SYSTEM PRIVATE ${MUSTACHE_INCLUDE})
target_link_libraries(lemmata_reports PUBLIC fmt::fmt PRIVATE $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)

# lemmata_library(NAME TYPE [SOURCE...])
#
# A library that is lemmata::NAME both in this build and once installed.
function(lemmata_library name)
  add_library(lemmata_${name} ${ARGN})
  add_library(lemmata::${name} ALIAS lemmata_${name})
  set_target_properties(lemmata_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS lemmata_${name} EXPORT lemmata INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

# lemmata_layer(NAME FOLDER...)
#
# Builds every source under the folders as the library lemmata::NAME. Each folder is included as
# "lemmata/FOLDER/...", through links that only this library and those linking it can see, so an
# include against the layering does not compile.
function(lemmata_layer name)
  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_root}/lemmata)
  lemmata_library(${name} STATIC)
  target_compile_features(lemmata_${name} PUBLIC cxx_std_20)
  target_include_directories(lemmata_${name} PUBLIC $<BUILD_INTERFACE:${include_root}>)
  foreach(folder IN LISTS ARGN)
    file(REAL_PATH ${folder} path)
    cmake_path(GET path FILENAME link)
    file(CREATE_LINK ${path} ${include_root}/lemmata/${link} SYMBOLIC)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${path}/*.cpp)
    target_sources(lemmata_${name} PRIVATE ${sources})
    file(GLOB_RECURSE headers RELATIVE ${path} CONFIGURE_DEPENDS ${path}/*.hpp)
    foreach(header IN LISTS headers)
      cmake_path(GET header PARENT_PATH subfolder)
      install(FILES ${path}/${header}
        DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/lemmata/${link}/${subfolder})
    endforeach()
  endforeach()
endfunction()

# lemmata_top_header(NAME FILE)
#
# Lets the layer NAME and those linking it include the file as "lemmata/FILE", without its folder.
function(lemmata_top_header name file)
  file(REAL_PATH ${file} path)
  cmake_path(GET path FILENAME link)
  file(CREATE_LINK ${path} ${PROJECT_BINARY_DIR}/include/${name}/lemmata/${link} SYMBOLIC)
  install(FILES ${path} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/lemmata)
endfunction()

# lemmata_embed(TARGET FILE)
#
# Lets the target's sources write `#include "FILE.inc"` for the file's text as a string literal,
# so the program needs no data files at run time.
function(lemmata_embed target file)
  file(READ ${file} text)
  set(folder ${CMAKE_CURRENT_BINARY_DIR}/embedded)
  file(CONFIGURE OUTPUT ${folder}/${file}.inc CONTENT "R\"embedded(@text@)embedded\"" @ONLY)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${file})
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()

# One parse of these otherwise takes a third of the time to compile each file.
set(lemmata_slow_headers <chrono> <filesystem> <functional> <map> <optional> <variant> <Eigen/Core>
  <boost/multiprecision/eigen.hpp> <boost/multiprecision/mpfr.hpp> <fmt/format.h>)

# lemmata_precompile(TARGET...)
#
# Has the targets share the precompiled header of lemmata_headers. GCC takes the optimisation level
# from that header, so a target with another level needs one of its own.
function(lemmata_precompile)
  foreach(target IN LISTS ARGN)
    target_precompile_headers(${target} REUSE_FROM lemmata_headers)
  endforeach()
endfunction()

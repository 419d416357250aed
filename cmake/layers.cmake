# lemmata_library(NAME TYPE [SOURCE...])
#
# A library that is lemmata::NAME both in this build and once installed.
function(lemmata_library name)
  add_library(lemmata_${name} ${ARGN})
  add_library(lemmata::${name} ALIAS lemmata_${name})
  set_target_properties(lemmata_${name} PROPERTIES EXPORT_NAME ${name})
  install(TARGETS lemmata_${name} EXPORT lemmata INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
endfunction()

# lemmata_layer(NAME FOLDER [PATH])
#
# Builds every source under the folder as the library lemmata::NAME. The folder is included as
# "lemmata/FOLDER/...", through a link that only this library and those linking it can see, so an
# include against the layering does not compile. PATH is where the folder is, if not at FOLDER.
function(lemmata_layer name folder)
  set(path ${folder} ${ARGN})
  list(GET path -1 path)
  file(REAL_PATH ${path} path)
  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  cmake_path(GET folder PARENT_PATH parent)
  file(MAKE_DIRECTORY ${include_root}/lemmata/${parent})
  file(CREATE_LINK ${path} ${include_root}/lemmata/${folder} SYMBOLIC)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${path}/*.cpp)
  lemmata_library(${name} STATIC ${sources})
  target_compile_features(lemmata_${name} PUBLIC cxx_std_20)
  target_include_directories(lemmata_${name} PUBLIC $<BUILD_INTERFACE:${include_root}>)
  install(DIRECTORY ${path}/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/lemmata/${folder}
    FILES_MATCHING PATTERN *.hpp)
endfunction()

# lemmata_group(NAME LAYER...)
#
# Makes lemmata::NAME stand for all these layers.
function(lemmata_group name)
  lemmata_library(${name} INTERFACE)
  list(TRANSFORM ARGN PREPEND lemmata:: OUTPUT_VARIABLE layers)
  target_link_libraries(lemmata_${name} INTERFACE ${layers})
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

# lemmata_compile_together(LAYER...)
#
# For those who only use the program, compiles several sources of a layer at a time, which
# instantiates their common templates once. So the sources of a layer may not give one private name
# two meanings.
function(lemmata_compile_together)
  if(NOT LEMMATA_DEVELOPMENT)
    list(TRANSFORM ARGN PREPEND lemmata_ OUTPUT_VARIABLE targets)
    set_target_properties(${targets} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 10)
    foreach(target IN LISTS targets)
      # Names meet here that otherwise do not. The development build has every warning.
      target_compile_options(${target} PRIVATE -w)
    endforeach()
  endif()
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

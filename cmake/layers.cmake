# lemmata_layer(NAME FOLDER...)
#
# Builds every source under the folders as the library lemmata::NAME. Each folder is included as
# "lemmata/FOLDER/...", through links that only this library and those linking it can see, so an
# include against the layering does not compile.
function(lemmata_layer name)
  set(include_root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${include_root}/lemmata)
  add_library(lemmata_${name} STATIC)
  add_library(lemmata::${name} ALIAS lemmata_${name})
  target_compile_features(lemmata_${name} PUBLIC cxx_std_20)
  target_include_directories(lemmata_${name} PUBLIC $<BUILD_INTERFACE:${include_root}>)
  foreach(folder IN LISTS ARGN)
    file(REAL_PATH ${folder} path)
    cmake_path(GET path FILENAME link)
    file(CREATE_LINK ${path} ${include_root}/lemmata/${link} SYMBOLIC)
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${path}/*.cpp)
    target_sources(lemmata_${name} PRIVATE ${sources})
  endforeach()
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

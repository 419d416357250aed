cmake_minimum_required(VERSION 3.25)
project(numerics LANGUAGES CXX)

find_package(lemmata 0.1 REQUIRED)

add_library(claims OBJECT claims.cpp)
target_link_libraries(claims PUBLIC lemmata::engine)

# A program with every command and report of lemmata, over these claims.
add_executable(verify)
target_link_libraries(verify PRIVATE claims lemmata::main)

# The same claims inside GoogleTest.
find_package(GTest REQUIRED)
add_executable(tests tests.cpp)
target_link_libraries(tests PRIVATE claims GTest::gtest_main)

# What find_package(lemmata) reads. It names whatever a layer links, but for the header-only
# libraries that no installed header includes: those are linked as $<BUILD_INTERFACE:...>.
include(CMakeFindDependencyMacro)
find_dependency(Boost 1.81 CONFIG)
find_dependency(Eigen3 3.4 NO_MODULE)
find_dependency(fmt)
find_dependency(hwy)
find_dependency(pugixml)
find_dependency(TBB)
find_dependency(tomlplusplus 3)
include(${CMAKE_CURRENT_LIST_DIR}/multiprecision.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/lemmata-targets.cmake)

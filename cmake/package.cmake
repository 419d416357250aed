# What is installed besides the libraries and their headers (see layers.cmake), and the packages.

install(TARGETS lemmata)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN build EXCLUDE PATTERN out EXCLUDE)

include(CMakePackageConfigHelpers)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lemmata)
write_basic_package_version_file(lemmata-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT lemmata NAMESPACE lemmata:: FILE lemmata-targets.cmake DESTINATION ${config_folder})
install(FILES cmake/lemmata-config.cmake cmake/multiprecision.cmake
  ${PROJECT_BINARY_DIR}/lemmata-config-version.cmake DESTINATION ${config_folder})

# The program writes its own man page and completions, so that they cannot drift from it.
set(printed ${PROJECT_BINARY_DIR}/printed)
file(MAKE_DIRECTORY ${printed})
add_custom_command(OUTPUT ${printed}/lemmata.1.gz DEPENDS lemmata WORKING_DIRECTORY ${printed}
  COMMAND lemmata completion bash > lemmata
  COMMAND lemmata completion zsh > _lemmata
  COMMAND lemmata completion fish > lemmata.fish
  COMMAND lemmata man > lemmata.1
  COMMAND gzip -9nf lemmata.1)
add_custom_target(lemmata_installable ALL DEPENDS ${printed}/lemmata.1.gz)
install(FILES ${printed}/lemmata.1.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
install(FILES ${printed}/lemmata DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
install(FILES ${printed}/_lemmata DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions)
install(FILES ${printed}/lemmata.fish DESTINATION ${CMAKE_INSTALL_DATADIR}/fish/vendor_completions.d)

set(CPACK_GENERATOR TGZ)
if(EXISTS /etc/debian_version)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The Lemmata project")
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)

# The MPI module, if it is built, is a .deb of its own, so that the program does not need Open MPI.
set(CPACK_DEB_COMPONENT_INSTALL ON)
get_cmake_property(CPACK_COMPONENTS_ALL COMPONENTS) # Or CPack drops the settings of a lone one.
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_MAIN_PACKAGE_NAME lemmata)
set(CPACK_DEBIAN_MAIN_DESCRIPTION
  "It proves, refutes or tests claims that are typed, measured or written in C++.
The recommended packages are needed only to compile against its headers.")
set(CPACK_DEBIAN_MAIN_PACKAGE_RECOMMENDS "libboost1.81-dev | libboost-dev (>= 1.81), libcereal-dev, \
libeigen3-dev, libflint-arb-dev, libfmt-dev, libhwy-dev, libmpfi-dev, libmpfr-dev, libpugixml-dev, \
libtbb-dev, libtomlplusplus-dev")
set(CPACK_DEBIAN_MPI_DESCRIPTION "This module lets lemmata share its work out under mpirun.")
set(CPACK_DEBIAN_MPI_PACKAGE_DEPENDS "lemmata (= ${PROJECT_VERSION}), openmpi-bin")
include(CPack)

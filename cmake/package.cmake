# What is installed besides the libraries and their headers, which layers.cmake installs.

install(TARGETS lemmata)
install(FILES README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC PATTERN build EXCLUDE PATTERN out EXCLUDE)

include(CMakePackageConfigHelpers)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/lemmata)
write_basic_package_version_file(lemmata-config-version.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT lemmata NAMESPACE lemmata:: FILE lemmata-targets.cmake DESTINATION ${config_folder})
install(FILES cmake/lemmata-config.cmake cmake/multiprecision.cmake
  ${PROJECT_BINARY_DIR}/lemmata-config-version.cmake DESTINATION ${config_folder})

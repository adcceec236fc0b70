# The install rules. Every path in the installed files is relative, so the prefix can be chosen late and moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

file(RELATIVE_PATH to_include "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
if(WIN32)
    set(shared_destination "${CMAKE_INSTALL_BINDIR}")
    file(RELATIVE_PATH to_shared "${CMAKE_INSTALL_FULL_LIBDIR}" "${CMAKE_INSTALL_FULL_BINDIR}")
else()
    set(shared_destination "${CMAKE_INSTALL_LIBDIR}")
    set(to_shared .)
endif()

set(scope "")
set(library_dir "\${CMAKE_CURRENT_LIST_DIR}/../..")
set(include_dir "${library_dir}/${to_include}")
set(shared_dir "${library_dir}/${to_shared}")
configure_file(cmake/tween-targets.cmake.in package/tween-config.cmake @ONLY)
write_basic_package_version_file(package/tween-config-version.cmake COMPATIBILITY SameMajorVersion)

list(JOIN system_libraries " " private_libraries)
configure_file(cmake/tween.pc.in package/tween.pc @ONLY)

set(package "${PROJECT_BINARY_DIR}/package")
install(PROGRAMS "${staged}/${shared_file}" DESTINATION "${shared_destination}")
install(FILES ${links} ${archives} DESTINATION "${CMAKE_INSTALL_LIBDIR}")
install(DIRECTORY include/ DESTINATION "${CMAKE_INSTALL_INCLUDEDIR}")
install(FILES "${package}/tween.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")
install(FILES "${package}/tween-config.cmake" "${package}/tween-config-version.cmake"
        DESTINATION "${CMAKE_INSTALL_LIBDIR}/cmake/tween")

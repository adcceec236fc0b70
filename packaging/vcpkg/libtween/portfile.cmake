# An overlay port, which builds the checkout that holds it. Rust must be installed.
# vcpkg does not see that checkout's changes, so between versions install with --no-binarycaching.
get_filename_component(SOURCE_PATH "${CURRENT_PORT_DIR}/../../.." ABSOLUTE)
if(NOT EXISTS "${SOURCE_PATH}/include/tween.h")
    message(FATAL_ERROR "This port works only inside libtween's checkout: --overlay-ports=CHECKOUT/packaging/vcpkg")
endif()

# The library is always optimised, so one build serves every configuration.
set(VCPKG_BUILD_TYPE release)
set(VCPKG_POLICY_MISMATCHED_NUMBER_OF_BINARIES enabled)
# The DLL has its own C runtime, and no object of that runtime crosses the API.
set(VCPKG_POLICY_SKIP_CRT_LINKAGE_CHECK enabled)

string(COMPARE EQUAL "${VCPKG_LIBRARY_LINKAGE}" dynamic shared)
vcpkg_cmake_configure(
    SOURCE_PATH "${SOURCE_PATH}"
    OPTIONS -DTWEEN_SHARED=${shared} -DTWEEN_STATIC=OFF
            -DTWEEN_INSTALL_CMAKEDIR=share/tween -DCMAKE_INSTALL_DOCDIR=share/${PORT})
vcpkg_cmake_install()

file(INSTALL "${CMAKE_CURRENT_LIST_DIR}/usage" DESTINATION "${CURRENT_PACKAGES_DIR}/share/${PORT}")
vcpkg_install_copyright(FILE_LIST "${SOURCE_PATH}/LICENSE" "${SOURCE_PATH}/THIRD-PARTY-NOTICES.txt")

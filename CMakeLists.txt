# Builds the library with cargo, and offers it as tween::tween and tween::static. See docs/platforms.md.
cmake_minimum_required(VERSION 3.21)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(tween VERSION ${version} DESCRIPTION "A tween and timeline engine for games" LANGUAGES C)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml)

include(CMakeDependentOption)
cmake_dependent_option(TWEEN_SHARED "Build the shared library" ON "NOT IOS;NOT EMSCRIPTEN" OFF)
cmake_dependent_option(TWEEN_STATIC "Build the static library" ON TWEEN_SHARED ON)
option(TWEEN_INSTALL "Install libtween" ${PROJECT_IS_TOP_LEVEL})
option(TWEEN_RUN_CARGO "Run cargo, rather than take the libraries that it has already built" ON)
set(TWEEN_RUST_TARGET "" CACHE STRING "The Rust target triple, if it does not follow from the toolchain")
set(TWEEN_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

include(cmake/rust-targets.cmake)
include(cmake/file-names.cmake)
include(cmake/cargo.cmake)

# One template declares the targets, both here and in the installed package.
set(scope GLOBAL)
set(include_dir "${PROJECT_SOURCE_DIR}/include")
set(library_dir "${staged}")
set(shared_dir "${staged}")
configure_file(cmake/tween-targets.cmake.in build-targets.cmake @ONLY)
include("${PROJECT_BINARY_DIR}/build-targets.cmake")
add_dependencies(tween::tween tween_build)
if(TWEEN_STATIC)
    add_dependencies(tween::static tween_build)
endif()

if(TWEEN_INSTALL)
    include(cmake/install.cmake)
endif()

# Builds the library with cargo, and offers it as tween::tween (shared) and tween::static. See docs/cpp.md.
cmake_minimum_required(VERSION 3.21)

file(STRINGS Cargo.toml version REGEX "^version = " LIMIT_COUNT 1)
string(REGEX MATCH "[0-9.]+" version "${version}")
project(tween VERSION ${version} DESCRIPTION "A tween and timeline engine for games" LANGUAGES C)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS Cargo.toml)

option(TWEEN_INSTALL "Install libtween" ${PROJECT_IS_TOP_LEVEL})
set(TWEEN_RUST_TARGET "" CACHE STRING "The Rust target triple, when cross-compiling")
set(TWEEN_CARGO_TARGET_DIR "${PROJECT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

find_program(TWEEN_CARGO cargo HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
find_program(TWEEN_RUSTC rustc HINTS "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" NO_CMAKE_FIND_ROOT_PATH)
if(NOT TWEEN_CARGO OR NOT TWEEN_RUSTC)
    message(FATAL_ERROR "libtween is built with Rust's cargo and rustc, which were not found.")
endif()
if(CMAKE_CROSSCOMPILING AND NOT TWEEN_RUST_TARGET)
    message(FATAL_ERROR "Set TWEEN_RUST_TARGET to the Rust triple of the platform that you are building for.")
endif()

set(target_option "")
set(link_options "")
if(TWEEN_RUST_TARGET)
    set(target_option --target ${TWEEN_RUST_TARGET})
    if(NOT MSVC)
        list(APPEND link_options "-Clinker=${CMAKE_C_COMPILER}")
    endif()
    if(CMAKE_C_COMPILER_TARGET)
        list(APPEND link_options "-Clink-arg=--target=${CMAKE_C_COMPILER_TARGET}")
    endif()
endif()

# The files' names. `built_*` are cargo's; the others are installed and linked against.
set(static_file ${CMAKE_STATIC_LIBRARY_PREFIX}tween${CMAKE_STATIC_LIBRARY_SUFFIX})
set(import_file "")
set(soname_prefix "")
if(WIN32)
    set(built_shared tween.dll)
    set(shared_file tween.dll)
    set(soname tween.dll)
    if(MSVC)
        set(import_file tween.dll.lib)
    else()
        set(import_file libtween.dll.a)
    endif()
elseif(APPLE)
    set(built_shared libtween.dylib)
    set(shared_file libtween.${PROJECT_VERSION}.dylib)
    set(soname libtween.${PROJECT_VERSION_MAJOR}.dylib)
    set(soname_prefix @rpath/)
else()
    set(built_shared libtween.so)
    set(shared_file libtween.so.${PROJECT_VERSION})
    set(soname libtween.so.${PROJECT_VERSION_MAJOR})
    if(ANDROID) # Packages hold only unversioned libraries.
        set(shared_file libtween.so)
        set(soname libtween.so)
    endif()
endif()

# The static library needs what Rust's standard library needs, which an empty crate reveals.
file(WRITE "${PROJECT_BINARY_DIR}/probe/empty.rs" "")
execute_process(
    COMMAND "${TWEEN_RUSTC}" ${target_option} --crate-type staticlib --print native-static-libs --color never empty.rs
    WORKING_DIRECTORY "${PROJECT_BINARY_DIR}/probe"
    ERROR_VARIABLE notes)
file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/probe")
if(NOT notes MATCHES "native-static-libs: *([^\n]*)")
    message(FATAL_ERROR "rustc cannot build for this target:\n${notes}")
endif()
separate_arguments(system_libraries UNIX_COMMAND "${CMAKE_MATCH_1}")
# The compiler driver chooses its own runtime.
list(FILTER system_libraries EXCLUDE REGEX "^(-lc|-lgcc_s|/defaultlib:.*)$")

set(built "${TWEEN_CARGO_TARGET_DIR}/${TWEEN_RUST_TARGET}/release")
set(staged "${PROJECT_BINARY_DIR}/lib")
file(MAKE_DIRECTORY "${staged}")
set(links "")
if(NOT soname STREQUAL shared_file)
    file(CREATE_LINK ${shared_file} "${staged}/${soname}" SYMBOLIC)
    file(CREATE_LINK ${soname} "${staged}/${built_shared}" SYMBOLIC)
    set(links "${staged}/${soname}" "${staged}/${built_shared}")
endif()
set(archives ${static_file} ${import_file})
list(TRANSFORM archives PREPEND "${built}/" OUTPUT_VARIABLE built_archives)
list(TRANSFORM archives PREPEND "${staged}/")

# Always optimised, as a dependency should be. Cargo knows what is out of date, so this runs on every build.
add_custom_target(tween_build ALL
    COMMAND "${CMAKE_COMMAND}" -E env TWEEN_SONAME=${soname}
            "${TWEEN_CARGO}" rustc --lib --release --locked --crate-type cdylib,staticlib ${target_option}
            --target-dir "${TWEEN_CARGO_TARGET_DIR}" -- ${link_options}
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${built}/${built_shared}" "${staged}/${shared_file}"
    COMMAND "${CMAKE_COMMAND}" -E copy_if_different ${built_archives} "${staged}"
    BYPRODUCTS "${staged}/${shared_file}" ${archives}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)

# One template declares the targets, both here and in the installed package.
set(scope GLOBAL)
set(include_dir "${PROJECT_SOURCE_DIR}/include")
set(library_dir "${staged}")
set(shared_dir "${staged}")
configure_file(cmake/tween-targets.cmake.in build-targets.cmake @ONLY)
include("${PROJECT_BINARY_DIR}/build-targets.cmake")
add_dependencies(tween::tween tween_build)
add_dependencies(tween::static tween_build)

if(TWEEN_INSTALL)
    include(cmake/install.cmake)
endif()

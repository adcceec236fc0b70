# Adds the target tween_build, which runs cargo and leaves the libraries in `staged`. Sets `system_libraries` to what the
# static library needs, and `archives` and `links` to the files that are installed beside the shared one.

set(rustup_directories "$ENV{CARGO_HOME}/bin" "$ENV{HOME}/.cargo/bin" "$ENV{USERPROFILE}/.cargo/bin")
find_program(TWEEN_CARGO cargo HINTS ${rustup_directories} NO_CMAKE_FIND_ROOT_PATH)
find_program(TWEEN_RUSTC rustc HINTS ${rustup_directories} NO_CMAKE_FIND_ROOT_PATH)
if(NOT TWEEN_CARGO OR NOT TWEEN_RUSTC)
    message(FATAL_ERROR "libtween is built with Rust's cargo and rustc, which were not found. "
                        "A release's SDK needs neither: see docs/platforms.md.")
endif()

# cargo-zigbuild takes the version of glibc after a triple, where rustc and the directories have none.
list(TRANSFORM rust_targets REPLACE "\\.[0-9.]+$" "" OUTPUT_VARIABLE triples)
list(LENGTH triples triple_count)
set(built "${TWEEN_CARGO_TARGET_DIR}/release")
if(triples)
    list(TRANSFORM triples REPLACE ".+" "${TWEEN_CARGO_TARGET_DIR}/\\0/release" OUTPUT_VARIABLE built)
endif()
if(triple_count GREATER 1)
    find_program(TWEEN_LIPO NAMES lipo llvm-lipo REQUIRED NO_CMAKE_FIND_ROOT_PATH)
endif()

# The static library needs what Rust's standard library needs, which an empty crate reveals.
function(find_system_libraries triple)
    list(TRANSFORM triple PREPEND --target= OUTPUT_VARIABLE target_option)
    file(WRITE "${PROJECT_BINARY_DIR}/probe/empty.rs" "")
    execute_process(
        COMMAND "${TWEEN_RUSTC}" ${target_option} --crate-type staticlib --print native-static-libs --color never
                empty.rs
        WORKING_DIRECTORY "${PROJECT_BINARY_DIR}/probe"
        ERROR_VARIABLE notes)
    file(REMOVE_RECURSE "${PROJECT_BINARY_DIR}/probe")
    if(NOT notes MATCHES "native-static-libs: *([^\r\n]*)")
        message(FATAL_ERROR "rustc cannot build for this target:\n${notes}")
    endif()
    separate_arguments(libraries UNIX_COMMAND "${CMAKE_MATCH_1}")
    # The compiler driver chooses its own runtime.
    list(FILTER libraries EXCLUDE REGEX "^(-lc|-lgcc_s|/defaultlib:.*)$")
    set(system_libraries "${libraries}" PARENT_SCOPE)
endfunction()

set(system_libraries "")
if(NOT triples)
    find_system_libraries("")
elseif(NOT EMSCRIPTEN) # Emscripten adds its libraries by itself.
    foreach(triple IN LISTS triples)
        find_system_libraries(${triple})
    endforeach()
endif()

set(staged "${PROJECT_BINARY_DIR}/lib")
file(MAKE_DIRECTORY "${staged}")
set(stage_commands "")
set(products "")

# Has cargo's file copied to `staged`, or each architecture's joined there.
macro(stage_library built_name name)
    list(TRANSFORM built APPEND /${built_name} OUTPUT_VARIABLE parts)
    if(triple_count GREATER 1)
        # The copy keeps its date if nothing changed, so that programs are not linked again.
        set(joined "${PROJECT_BINARY_DIR}/universal-${name}")
        list(APPEND stage_commands COMMAND "${TWEEN_LIPO}" -create ${parts} -output "${joined}")
        set(parts "${joined}")
    endif()
    list(APPEND stage_commands COMMAND "${CMAKE_COMMAND}" -E copy_if_different "${parts}" "${staged}/${name}")
    list(APPEND products "${staged}/${name}")
endmacro()

set(crate_types "")
set(archives "")
set(links "")
if(TWEEN_SHARED)
    list(APPEND crate_types --crate-type=cdylib)
    list(APPEND archives ${import_file})
    stage_library(${built_shared} ${shared_file})
    if(NOT soname STREQUAL shared_file)
        file(CREATE_LINK ${shared_file} "${staged}/${soname}" SYMBOLIC)
        file(CREATE_LINK ${soname} "${staged}/${built_shared}" SYMBOLIC)
        set(links "${staged}/${soname}" "${staged}/${built_shared}")
    endif()
endif()
if(TWEEN_STATIC)
    list(APPEND crate_types --crate-type=staticlib)
    list(APPEND archives ${static_file})
endif()
foreach(archive IN LISTS archives)
    stage_library(${archive} ${archive})
endforeach()
list(TRANSFORM archives PREPEND "${staged}/")

set(environment TWEEN_SONAME=${soname})
if(IOS AND CMAKE_OSX_DEPLOYMENT_TARGET)
    list(APPEND environment IPHONEOS_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET})
elseif(APPLE AND CMAKE_OSX_DEPLOYMENT_TARGET)
    list(APPEND environment MACOSX_DEPLOYMENT_TARGET=${CMAKE_OSX_DEPLOYMENT_TARGET})
endif()

# For another platform the C compiler links, except where rustc or cargo-zigbuild finds a linker by itself.
set(link_options "")
if(triples AND NOT (MSVC OR (APPLE AND CMAKE_HOST_APPLE) OR TWEEN_CARGO MATCHES "cargo-zigbuild[^/]*$"))
    list(APPEND link_options "-Clinker=${CMAKE_C_COMPILER}")
    if(CMAKE_C_COMPILER_TARGET)
        list(APPEND link_options "-Clink-arg=--target=${CMAKE_C_COMPILER_TARGET}")
    endif()
    if(CMAKE_SYSROOT)
        list(APPEND link_options "-Clink-arg=--sysroot=${CMAKE_SYSROOT}")
    endif()
endif()

# Always optimised, as a dependency should be. Cargo knows what is out of date, so this runs on every build.
set(cargo_commands "")
macro(run_cargo)
    list(APPEND cargo_commands COMMAND "${CMAKE_COMMAND}" -E env ${environment}
        "${TWEEN_CARGO}" rustc --lib --release --locked ${crate_types} ${ARGN}
        --target-dir "${TWEEN_CARGO_TARGET_DIR}" -- ${link_options})
endmacro()
if(TWEEN_RUN_CARGO AND NOT rust_targets)
    run_cargo()
elseif(TWEEN_RUN_CARGO)
    foreach(target IN LISTS rust_targets) # Cargo takes crate types for only one target at a time.
        run_cargo(--target=${target})
    endforeach()
endif()
add_custom_target(tween_build ALL ${cargo_commands} ${stage_commands}
    BYPRODUCTS ${products}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
    USES_TERMINAL VERBATIM)

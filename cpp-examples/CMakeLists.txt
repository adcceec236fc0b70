# The examples that need other libraries, built against an installed libtween. `cargo test` runs the rest.
cmake_minimum_required(VERSION 3.21)
project(tween_examples LANGUAGES CXX)

if(NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release)
endif()

find_package(tween REQUIRED)
find_package(glm QUIET)
find_package(EnTT QUIET)
find_package(SDL3 QUIET)
find_package(PkgConfig QUIET)
if(PkgConfig_FOUND)
    pkg_check_modules(imgui QUIET IMPORTED_TARGET imgui)
endif()

# Adds the program in directory NAME, if the targets that it links are there.
function(add_example name)
    foreach(library IN LISTS ARGN)
        if(NOT TARGET ${library})
            message(STATUS "Skipping ${name}, which needs ${library}")
            return()
        endif()
    endforeach()
    file(GLOB sources CONFIGURE_DEPENDS ${name}/*.cpp)
    add_executable(${name} ${sources})
    target_link_libraries(${name} PRIVATE tween::tween ${ARGN})
endfunction()

add_example(benchmark glm::glm)
add_example(entt glm::glm EnTT::EnTT)
add_example(inspector SDL3::SDL3 PkgConfig::imgui)
add_example(showcase SDL3::SDL3)

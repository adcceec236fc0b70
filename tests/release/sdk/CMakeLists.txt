# A project that takes an SDK. .ci/release copies it out of the checkout, with the large scene and a C++ example.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

option(WITH_CXX "There is a C++ compiler for this platform" OFF)
if(WITH_CXX)
    enable_language(CXX)
endif()
find_package(tween 1.1 REQUIRED)

add_library(scene_objects OBJECT same_bits.c)
target_compile_options(scene_objects PRIVATE -ffp-contract=off)
target_link_libraries(scene_objects PRIVATE tween::tween)

add_executable(scene $<TARGET_OBJECTS:scene_objects>)
target_link_libraries(scene PRIVATE tween::tween)

add_executable(scene_static $<TARGET_OBJECTS:scene_objects>)
target_link_libraries(scene_static PRIVATE tween::static)

if(WITH_CXX)
    add_executable(chain chain.cpp)
    target_link_libraries(chain PRIVATE tween::tween)

    add_executable(cpp11 cpp11.cpp)
    set_target_properties(cpp11 PROPERTIES CXX_STANDARD 11)
    target_link_libraries(cpp11 PRIVATE tween::tween)
endif()

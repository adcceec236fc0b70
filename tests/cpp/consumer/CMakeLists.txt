# A project that adopts libtween, installed or from TWEEN_URL. .ci/cpp copies it out of the checkout and adds main.cpp.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES CXX)

if(TWEEN_URL)
    include(FetchContent)
    FetchContent_Declare(tween GIT_REPOSITORY ${TWEEN_URL} GIT_TAG main)
    FetchContent_MakeAvailable(tween)
else()
    find_package(tween 1 REQUIRED)
endif()

add_executable(game main.cpp)
target_link_libraries(game PRIVATE tween::tween)

add_executable(game_static main.cpp)
target_link_libraries(game_static PRIVATE tween::static)

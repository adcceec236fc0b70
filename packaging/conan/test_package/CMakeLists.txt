# The least that a package manager's libtween must do. .ci/release also builds it against the vcpkg port.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

find_package(tween 1.1 CONFIG REQUIRED)
add_executable(game main.c)
target_link_libraries(game PRIVATE tween::tween)

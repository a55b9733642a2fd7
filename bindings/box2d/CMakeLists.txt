cmake_minimum_required(VERSION 3.20)
project(quarry LANGUAGES CXX)

find_package(matter REQUIRED)
find_package(SDL2 2.0.18 REQUIRED)
add_executable(quarry main.cpp)
target_compile_features(quarry PRIVATE cxx_std_17)
target_link_libraries(quarry PRIVATE matter::matter SDL2::SDL2 box2d)

cmake_minimum_required(VERSION 3.20)
project(sandbox LANGUAGES CXX)

find_package(matter REQUIRED)
find_package(SDL2 REQUIRED)
add_executable(sandbox sandbox.cpp)
target_compile_features(sandbox PRIVATE cxx_std_17)
target_link_libraries(sandbox PRIVATE matter::matter SDL2::SDL2)

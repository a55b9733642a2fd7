cmake_minimum_required(VERSION 3.20)
project(rolling LANGUAGES CXX)

find_package(matter REQUIRED)
add_executable(rolling rolling.cpp)
target_compile_features(rolling PRIVATE cxx_std_17)
target_include_directories(rolling PRIVATE ../../../../bindings/box2d)
target_link_libraries(rolling PRIVATE matter::matter box2d)

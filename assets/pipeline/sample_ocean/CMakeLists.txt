cmake_minimum_required(VERSION 3.25)
project(SampleOcean LANGUAGES CXX)

find_package(Spindrift REQUIRED)
add_executable(sample_ocean main.cpp)
target_link_libraries(sample_ocean PRIVATE Spindrift::engine)

cmake_minimum_required(VERSION 3.16)
project(march C CXX)

find_package(warpath REQUIRED)
add_executable(march march.c)
target_link_libraries(march PRIVATE warpath::static)

add_executable(march_cpp march.cpp)
target_compile_features(march_cpp PRIVATE cxx_std_20)
target_link_libraries(march_cpp PRIVATE warpath::shared)

cmake_minimum_required(VERSION 3.16)
project(march C)

find_package(warpath REQUIRED)
add_executable(march march.c)
target_link_libraries(march PRIVATE warpath::static)

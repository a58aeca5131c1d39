# Builds each program twice: as C with the static library, and as C++ with the shared one.
cmake_minimum_required(VERSION 3.16)
project(warpath_tests C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 11)
add_compile_options(-g -Wall -Wextra -Wpedantic -Wshadow -Werror)
find_package(warpath REQUIRED)

foreach(source battle.c errors.c planning.c simulating.c ../example/march.c)
  get_filename_component(name ${source} NAME_WE)
  add_executable(${name}_c ${source})
  target_link_libraries(${name}_c PRIVATE warpath::static)
  file(WRITE ${CMAKE_BINARY_DIR}/${name}.cpp "#include \"${CMAKE_SOURCE_DIR}/${source}\"\n")
  add_executable(${name}_cpp ${CMAKE_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name}_cpp PRIVATE warpath::shared)
endforeach()

# The tests in C99 use the static library, and those in C++20 the shared one.
cmake_minimum_required(VERSION 3.16)
project(warpath_tests C CXX)

set(CMAKE_C_STANDARD 99)
set(CMAKE_CXX_STANDARD 20)
add_compile_options(-g -Wall -Wextra -Wpedantic -Wshadow -Werror)
find_package(warpath REQUIRED)

foreach(name battle errors planning simulating)
  add_executable(${name} ${name}.c)
  target_link_libraries(${name} PRIVATE warpath::static)
endforeach()

add_executable(battle_cpp battle.cpp)
add_executable(features features.cpp)
add_executable(jobs jobs.cpp)
add_executable(frame frame.cpp)
foreach(name battle_cpp features jobs frame)
  target_link_libraries(${name} PRIVATE warpath::shared Threads::Threads)
  target_compile_options(${name} PRIVATE -Wno-missing-field-initializers)
endforeach()
# As Unreal and Godot are built.
target_compile_options(battle_cpp PRIVATE -fno-exceptions -fno-rtti)

# It loads the library itself, and is the proof that warpath.h is C++11 too.
add_executable(unload unload.cpp)
set_target_properties(unload PROPERTIES CXX_STANDARD 11)
target_include_directories(unload PRIVATE $<TARGET_PROPERTY:warpath::shared,INTERFACE_INCLUDE_DIRECTORIES>)
target_link_libraries(unload PRIVATE ${CMAKE_DL_LIBS})

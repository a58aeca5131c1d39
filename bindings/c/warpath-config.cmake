# Gives the targets warpath::static and warpath::shared.

if(TARGET warpath::static)
  return()
endif()

get_filename_component(_warpath_lib "${CMAKE_CURRENT_LIST_DIR}/../.." ABSOLUTE)
find_package(Threads REQUIRED)

foreach(_warpath_kind STATIC SHARED)
  string(TOLOWER "warpath::${_warpath_kind}" _warpath_target)
  add_library(${_warpath_target} ${_warpath_kind} IMPORTED)
  set_target_properties(${_warpath_target} PROPERTIES
    IMPORTED_LOCATION
      "${_warpath_lib}/${CMAKE_${_warpath_kind}_LIBRARY_PREFIX}warpath_c${CMAKE_${_warpath_kind}_LIBRARY_SUFFIX}"
    INTERFACE_INCLUDE_DIRECTORIES "${_warpath_lib}/../include")
endforeach()

# The static library leaves it to the program to link what Rust's standard library needs.
if(WIN32)
  set_target_properties(warpath::shared PROPERTIES IMPORTED_IMPLIB "${_warpath_lib}/warpath_c.dll.lib")
  target_link_libraries(warpath::static INTERFACE ntdll userenv ws2_32 dbghelp)
else()
  target_link_libraries(warpath::static INTERFACE Threads::Threads ${CMAKE_DL_LIBS} m)
endif()

# Headers that the build writes.

function(alea_write_header target name content)
  set(folder ${PROJECT_BINARY_DIR}/generated/${target})
  file(CONFIGURE OUTPUT ${folder}/${name} CONTENT "#pragma once\n\n@content@" @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()

# Compiles files in as text: an array of their names and what they hold.
function(alea_embed target header array)
  file(GLOB files CONFIGURE_DEPENDS ${ARGN})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
  set(content "#include <string_view>\n#include <utility>\n\n")
  string(APPEND content
    "inline constexpr std::pair<std::string_view, std::string_view> ${array}[] = {\n")
  foreach(file IN LISTS files)
    cmake_path(GET file FILENAME name)
    file(READ ${file} text)
    string(APPEND content "{\"${name}\", R\"embedded(${text})embedded\"},\n")
  endforeach()
  alea_write_header(${target} ${header} "${content}};\n")
endfunction()

# The headers of every game's simulator and solver.
function(alea_list_game_headers target)
  file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
       games/*/sim.hpp games/*/exact.hpp)
  list(TRANSFORM headers REPLACE ".+" "#include \"\\0\"\n")
  list(JOIN headers "" content)
  alea_write_header(${target} game_headers.hpp "${content}")
endfunction()

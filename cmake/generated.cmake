# Headers that the build writes.

function(alea_write_header target name content)
  set(folder ${PROJECT_BINARY_DIR}/generated/${target})
  file(CONFIGURE OUTPUT ${folder}/${name} CONTENT "#pragma once\n\n@content@" @ONLY)
  target_include_directories(${target} SYSTEM PRIVATE ${folder})
endfunction()

# The built-in boards are ordinary board files, compiled in as text.
function(alea_embed_boards target)
  file(GLOB boards CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/model/boards/*.toml)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${boards})
  set(content "#include <string_view>\n#include <utility>\n\n")
  string(APPEND content
    "inline constexpr std::pair<std::string_view, std::string_view> kBuiltInBoards[] = {\n")
  foreach(board IN LISTS boards)
    cmake_path(GET board STEM name)
    file(READ ${board} text)
    string(APPEND content "{\"${name}\", R\"toml(${text})toml\"},\n")
  endforeach()
  alea_write_header(${target} built_in_boards.hpp "${content}};\n")
endfunction()

# A game is a header in model/games, with one of the same name in sim/games and exact/games.
function(alea_list_game_headers target)
  file(GLOB games CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/model
       ${PROJECT_SOURCE_DIR}/model/games/*.hpp)
  set(content "")
  foreach(game IN LISTS games)
    string(APPEND content "#include \"alea/exact/${game}\"\n#include \"alea/sim/${game}\"\n")
  endforeach()
  alea_write_header(${target} game_headers.hpp "${content}")
endfunction()

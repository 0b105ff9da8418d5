# alea::alea. It is shared, so that its users need none of alea's own dependencies to build.

alea_sources(library_sources include/alea/src)
add_library(alea_library SHARED ${library_sources})
add_library(alea::alea ALIAS alea_library)
target_link_libraries(alea_library PRIVATE alea_cli)
alea_compile_options(alea_library)
alea_optimise_lightly(alea_library)
alea_compile_together(alea_library "^include")
# Every step of a game in C++ goes through this file.
set_source_files_properties(include/alea/src/game.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
                            COMPILE_OPTIONS $<$<CONFIG:Release>:-O3>)
set_target_properties(alea_library PROPERTIES
  OUTPUT_NAME alea EXPORT_NAME alea VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

target_include_directories(alea_library PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)

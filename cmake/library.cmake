# alea::alea. It is shared, so that its users need none of alea's own dependencies to build.

add_library(alea_library SHARED api/game.cpp api/simulation.cpp)
add_library(alea::alea ALIAS alea_library)
target_link_libraries(alea_library PRIVATE alea_app)
alea_compile_options(alea_library)
alea_optimise_lightly(alea_library)
set_target_properties(alea_library PROPERTIES
  OUTPUT_NAME alea EXPORT_NAME alea VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})

set(public ${PROJECT_BINARY_DIR}/include/api)
file(MAKE_DIRECTORY ${public}/alea)
file(CREATE_LINK ${PROJECT_SOURCE_DIR}/api/alea.hpp ${public}/alea/alea.hpp SYMBOLIC)
target_include_directories(alea_library PUBLIC $<BUILD_INTERFACE:${public}>)

cmake_minimum_required(VERSION 3.25)
project(alea VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Monte Carlo engine for dice games, checked against exact solvers")

option(ALEA_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ALEA_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(ALEA_MPI "Build alea-mpi, for clusters, if MPI is found" ${PROJECT_IS_TOP_LEVEL})
option(ALEA_INSTALL "Give rules to install and package alea" ${PROJECT_IS_TOP_LEVEL})
option(ALEA_UNITY "Compile the files of a layer together" ON)
option(ALEA_WERROR "Treat warnings as errors" OFF)
set(ALEA_TEST_TAG "" CACHE STRING "Build only the files of tests that use this tag")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The layers also go into the shared library, which shows only what api/alea.hpp declares.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

include(cmake/dependencies.cmake)
include(cmake/layers.cmake)
include(cmake/generated.cmake)

alea_layer(model PUBLIC fmt::fmt PRIVATE tomlplusplus::tomlplusplus Iconv::Iconv Boost::headers
                                         PkgConfig::lua PkgConfig::hwy PkgConfig::xxhash TBB::tbb)
alea_layer(sim PUBLIC alea_model alea_pcg PRIVATE TBB::tbb PkgConfig::hwy)
alea_layer(exact PUBLIC alea_model PRIVATE PkgConfig::gmpxx PkgConfig::hwy)
alea_layer(validate PUBLIC alea_model PRIVATE Boost::headers)
alea_layer(app PUBLIC alea_sim alea_exact alea_validate
               PRIVATE CLI11::CLI11 nlohmann_json::nlohmann_json Boost::headers Threads::Threads)

# Highway includes a file again for each instruction set, and CLI11 is a unit's worth alone.
set(vector_code model/column_sums.cpp sim/vector/walk.cpp exact/games/yahtzee/lanes.cpp)
set_source_files_properties(${vector_code} app/options.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# A quick build is there to test the vector code, so that is compiled as for a release.
set_property(SOURCE ${vector_code} PROPERTY COMPILE_OPTIONS $<$<CONFIG:Quick>:-O3>)
# Left to itself, GCC turns the walk's plain loads into vector inserts, which are slower.
set_property(SOURCE sim/vector/walk.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-tree-vectorize)
# It also packs small structures into vectors only to take them apart again.
target_compile_options(alea_sim PRIVATE -fno-tree-slp-vectorize)
# Nothing in app is hot, and optimising it hard would only slow the build.
alea_optimise_lightly(alea_app)

alea_embed(alea_model built_in_boards.hpp kBuiltInBoards model/boards/*.toml)
alea_embed(alea_model lua_sources.hpp kLuaSources model/lua/*.lua)
alea_embed(alea_app starter_games.hpp kStarterGames app/commands/*.lua)
alea_embed(alea_app page_files.hpp kPageFiles app/page/*.js app/page/*.css ${ALEA_CHART_JS})
alea_list_game_headers(alea_app)
target_compile_definitions(alea_app PRIVATE ALEA_VERSION="${PROJECT_VERSION}")

add_executable(alea app/main.cpp)
target_link_libraries(alea PRIVATE alea_app)
alea_compile_options(alea)

include(cmake/library.cmake)
if(ALEA_MPI)
  include(cmake/mpi.cmake)
endif()
if(ALEA_INSTALL)
  include(cmake/install.cmake)
endif()
if(ALEA_TESTS)
  include(cmake/tests.cmake)
endif()
if(ALEA_BENCHMARKS)
  add_subdirectory(bench)
endif()

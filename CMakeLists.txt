cmake_minimum_required(VERSION 3.25)
project(alea VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Monte Carlo engine for dice games, checked against exact solvers")

option(ALEA_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(ALEA_BENCHMARKS "Build the benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(ALEA_MPI "Build alea-mpi, for clusters, if MPI is found" ${PROJECT_IS_TOP_LEVEL})
option(ALEA_PYTHON_PACKAGE "Build the Python package, if Python and pybind11 are found" ${PROJECT_IS_TOP_LEVEL})
option(ALEA_INSTALL "Give rules to install and package alea" ${PROJECT_IS_TOP_LEVEL})
option(ALEA_UNITY "Compile the files of a layer together" ON)
option(ALEA_WERROR "Treat warnings as errors" OFF)
set(ALEA_TEST_TAG "" CACHE STRING "Build only the files of tests that use this tag")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "The build type" FORCE)
endif()
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
# The layers also go into the shared library, which shows only what include/alea/alea.hpp declares.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_CXX_VISIBILITY_PRESET hidden)
set(CMAKE_VISIBILITY_INLINES_HIDDEN ON)

include(cmake/dependencies.cmake)
include(cmake/layers.cmake)
include(cmake/generated.cmake)

alea_layer(core PUBLIC fmt::fmt
                PRIVATE tomlplusplus::tomlplusplus Iconv::Iconv Boost::headers PkgConfig::hwy
                        PkgConfig::utf8proc PkgConfig::xxhash TBB::tbb)
alea_layer(notation PUBLIC alea_core PRIVATE taocpp::pegtl PkgConfig::gmpxx PkgConfig::utf8proc)
alea_layer(script PUBLIC alea_notation PRIVATE PkgConfig::lua PkgConfig::gmpxx Boost::headers TBB::tbb
                                       ${CMAKE_DL_LIBS})
alea_layer(sim PUBLIC alea_core alea_pcg PRIVATE TBB::tbb PkgConfig::hwy)
alea_layer(exact PUBLIC alea_core PRIVATE PkgConfig::gmpxx PkgConfig::hwy ${CMAKE_DL_LIBS})
target_include_directories(alea_exact SYSTEM PRIVATE ${clp_INCLUDE_DIRS})
alea_layer(validate PUBLIC alea_core PRIVATE Boost::headers)

# The games' simulators are compiled with other options than their rules and solvers.
alea_sources(game_rules games)
alea_take(game_sims game_rules "/sim(/[^/]+|\\.cpp)$")
alea_take(game_solvers game_rules "/exact(/[^/]+|\\.cpp)$")
alea_take(game_list game_rules "/games\\.cpp$")
alea_library(game_rules "${game_rules}" PUBLIC alea_script
             PRIVATE PkgConfig::lua PkgConfig::hwy Boost::headers TBB::tbb nlohmann_json::nlohmann_json)
alea_library(game_sims "${game_sims}" PUBLIC alea_game_rules alea_sim PRIVATE TBB::tbb PkgConfig::hwy)
alea_library(game_solvers "${game_solvers}" PUBLIC alea_game_rules alea_exact
                                            PRIVATE Boost::headers PkgConfig::gmpxx PkgConfig::hwy)
alea_library(games "${game_list}" PUBLIC alea_game_sims alea_game_solvers)

alea_layer(engine PUBLIC alea_games alea_validate PRIVATE Boost::headers Threads::Threads PkgConfig::nlopt)
alea_layer(io PUBLIC alea_engine PRIVATE nlohmann_json::nlohmann_json Boost::headers)
alea_layer(report PUBLIC alea_io PRIVATE nlohmann_json::nlohmann_json Boost::headers)
alea_layer(cli PUBLIC alea_report PRIVATE CLI11::CLI11 Threads::Threads)

# Highway includes a file again for each instruction set, and CLI11 is a unit's worth alone.
set(vector_code core/column_sums.cpp sim/vector/kernels.cpp games/yahtzee/exact/lanes.cpp
                games/custom/learned/rows.cpp)
set_source_files_properties(${vector_code} cli/options.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
# A quick build is there to test the vector code, so that is compiled as for a release.
set_property(SOURCE ${vector_code} PROPERTY COMPILE_OPTIONS $<$<CONFIG:Quick>:-O3>)
# Left to itself, GCC turns the walk's plain loads into vector inserts, which are slower.
set_property(SOURCE sim/vector/kernels.cpp APPEND PROPERTY COMPILE_OPTIONS -fno-tree-vectorize)
# Where a loop happens to start moves its speed by several percent.
set_property(SOURCE sim/vector/kernels.cpp APPEND PROPERTY COMPILE_OPTIONS -falign-loops=64)
# It also packs small structures into vectors only to take them apart again.
target_compile_options(alea_script PRIVATE -fno-tree-slp-vectorize)
target_compile_options(alea_sim PRIVATE -fno-tree-slp-vectorize)
target_compile_options(alea_game_sims PRIVATE -fno-tree-slp-vectorize)
foreach(layer game_rules game_sims game_solvers)
  alea_precompile_headers(alea_${layer})
endforeach()
set_source_files_properties(${vector_code} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
# Nothing in these is hot, and optimising them hard would only slow the build.
foreach(layer games engine io report cli)
  alea_optimise_lightly(alea_${layer})
endforeach()
foreach(layer script games engine io report cli)
  target_compile_definitions(alea_${layer} PRIVATE ALEA_VERSION="${PROJECT_VERSION}")
endforeach()

alea_embed(alea_script lua_sources.hpp kLuaSources script/*.lua)
alea_embed(alea_script runtime_source.hpp kRuntimeSource script/vm/runtime.h)
alea_embed(alea_game_rules built_in_boards.hpp kBuiltInBoards games/board/*.toml)
alea_embed(alea_games lua_texts.hpp kLuaTexts games/custom/lua/*.lua)
alea_embed(alea_report page_files.hpp kPageFiles report/page/*.js report/page/*.css ${ALEA_CHART_JS})
alea_list_game_headers(alea_games)

add_executable(alea cli/main.cpp)
target_link_libraries(alea PRIVATE alea_cli)
alea_compile_options(alea)

include(cmake/library.cmake)
if(ALEA_MPI)
  include(cmake/mpi.cmake)
endif()
if(ALEA_PYTHON_PACKAGE)
  include(cmake/python.cmake)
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

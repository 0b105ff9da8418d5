function(alea_compile_options target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  # A fused multiply-add rounds differently, and rounding must never pick a move.
  target_compile_options(${target} PRIVATE -ffp-contract=off)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion -Wold-style-cast
    -Wnon-virtual-dtor -Woverloaded-virtual -Wimplicit-fallthrough
    -Wno-missing-field-initializers  # fields left out of a designated initialiser keep defaults
    $<$<BOOL:${ALEA_WERROR}>:-Werror>)
  # libstdc++ 12 calls a function of its own that it has deprecated, and Catch2 uses __COUNTER__.
  target_compile_options(${target} PRIVATE
    "$<$<CXX_COMPILER_ID:Clang>:-Wno-unknown-warning-option;-Wno-deprecated-declarations;-Wno-c2y-extensions>")
  # GCC 12 sees overlapping copies inside std::string that are not there (GCC bug 105329).
  if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION VERSION_LESS 13)
    target_compile_options(${target} PRIVATE -Wno-restrict)
  endif()
  # On Arm, GCC notes each std::pair of doubles that GCC 9 would have passed in another way.
  if(CMAKE_SYSTEM_PROCESSOR STREQUAL "aarch64")
    target_compile_options(${target} PRIVATE -Wno-psabi)
  endif()
endfunction()

function(alea_optimise_lightly target)
  target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1> $<$<CONFIG:Sanitize,Quick>:-O0>)
  # At this level GCC loses track of what a std::optional holds (GCC bug 80635).
  target_compile_options(${target} PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
endfunction()

# Compiles the files whose paths start with the same match of `units` as one, which takes a fraction
# of the time of a clean build and of clang-tidy. So private names must differ within a unit.
function(alea_compile_together target units)
  set_target_properties(${target} PROPERTIES UNITY_BUILD ${ALEA_UNITY} UNITY_BUILD_MODE GROUP)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    cmake_path(ABSOLUTE_PATH source)
    cmake_path(RELATIVE_PATH source BASE_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_VARIABLE path)
    string(REGEX MATCH ${units} unit ${path})
    string(MAKE_C_IDENTIFIER ${unit} unit)
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${unit})
  endforeach()
endfunction()

# For a target of many units, in the builds that only CI makes. The main build goes without, so that
# it still finds a missing include, and clang-tidy can use its commands.
function(alea_precompile_headers target)
  if(CMAKE_BUILD_TYPE MATCHES "^(Sanitize|Quick)$")
    target_precompile_headers(${target} PRIVATE <fmt/format.h> <algorithm> <cmath> <functional>
      <map> <memory> <mutex> <optional> <ranges> <set> <stop_token> <string> <unordered_map>
      <variant> <vector> ${ARGN})
  endif()
endfunction()

# Sets `list` to the folder's sources, less its tests and programs.
function(alea_sources list folder)
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${folder}/*.cpp)
  list(FILTER sources EXCLUDE REGEX "(_test|/main)\\.cpp$")
  set(${list} ${sources} PARENT_SCOPE)
endfunction()

# Moves the paths that match from one list to a new one.
function(alea_take to from pattern)
  set(taken ${${from}})
  list(FILTER taken INCLUDE REGEX ${pattern})
  list(REMOVE_ITEM ${from} ${taken})
  set(${to} ${taken} PARENT_SCOPE)
  set(${from} ${${from}} PARENT_SCOPE)
endfunction()

# The further arguments are what it links.
function(alea_library name sources)
  add_library(alea_${name} STATIC ${sources})
  target_include_directories(alea_${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(alea_${name} ${ARGN})
  alea_compile_options(alea_${name})
  alea_compile_together(alea_${name} "^games/custom/learned|^games/[a-z_]+|^script/vm|^[a-z]+")
endfunction()

function(alea_layer folder)
  alea_sources(sources ${folder})
  alea_library(${folder} "${sources}" ${ARGN})
endfunction()

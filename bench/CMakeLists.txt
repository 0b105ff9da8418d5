find_package(benchmark REQUIRED)
include(CheckCXXCompilerFlag)

# The baseline is given every advantage: it is compiled for this very processor.
add_library(alea_plain OBJECT plain.cpp)
target_include_directories(alea_plain PRIVATE ${PROJECT_SOURCE_DIR})
alea_compile_options(alea_plain)
check_cxx_compiler_flag(-march=native ALEA_HAS_MARCH_NATIVE)
target_compile_options(alea_plain PRIVATE -O3 $<$<BOOL:${ALEA_HAS_MARCH_NATIVE}>:-march=native>)

add_executable(alea-bench dice.cpp main.cpp scripts.cpp solvers.cpp throughput.cpp)
target_link_libraries(alea-bench PRIVATE alea_cli alea::alea alea_plain benchmark::benchmark
                                         PkgConfig::lua)
target_compile_definitions(alea-bench PRIVATE ALEA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
set_target_properties(alea-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
alea_compile_options(alea-bench)
set_target_properties(alea-bench PROPERTIES UNITY_BUILD ${ALEA_UNITY})
# It sees the library as its users do, and none of the names inside.
set_source_files_properties(scripts.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

add_executable(alea-words words.cpp)
target_link_libraries(alea-words PRIVATE alea_sim)
set_target_properties(alea-words PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
alea_compile_options(alea-words)

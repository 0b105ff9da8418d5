find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
enable_testing()

# Tests sit beside their code, and may see every layer.
set(test_patterns core notation script sim exact validate games engine io report cli)
list(TRANSFORM test_patterns REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*_test.cpp")
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS ${test_patterns} ${PROJECT_SOURCE_DIR}/testing/*.cpp)
list(FILTER test_sources EXCLUDE REGEX "/main\\.cpp$")
if(ALEA_TEST_TAG)
  foreach(source IN LISTS test_sources)
    file(STRINGS ${source} tagged REGEX "\\[${ALEA_TEST_TAG}\\]")
    if(source MATCHES "_test\\.cpp$" AND NOT tagged)
      list(REMOVE_ITEM test_sources ${source})
    endif()
  endforeach()
endif()

add_executable(alea-tests ${test_sources})
target_link_libraries(alea-tests PRIVATE alea_cli Catch2::Catch2WithMain rapidcheck
                                         nlohmann_json::nlohmann_json PkgConfig::hwy PkgConfig::lua
                                         PkgConfig::gmpxx)
target_compile_definitions(alea-tests PRIVATE ALEA_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                              ALEA_PROGRAM="$<TARGET_FILE:alea>")
add_dependencies(alea-tests alea)
alea_compile_options(alea-tests)
alea_compile_together(alea-tests "^[a-z]+")
alea_precompile_headers(alea-tests <nlohmann/json.hpp> testing/catch.hpp)
# The time goes in the libraries, so optimising the tests hard would only slow the build.
alea_optimise_lightly(alea-tests)
# The linker keeps the first copy of an inline function, so the optimised layers go first.
set(optimised_layers game_sims game_solvers game_rules sim exact validate script notation core)
list(TRANSFORM optimised_layers REPLACE ".+" "$<TARGET_FILE:alea_\\0>")
list(JOIN optimised_layers , optimised_layers)
target_link_options(alea-tests PRIVATE
  $<$<CONFIG:Sanitize,Quick>:LINKER:--whole-archive,${optimised_layers},--no-whole-archive>)

# The library is tested as its users see it, and the games that it adds stay out of the other tests.
add_executable(alea-api-tests include/alea/src/alea_test.cpp include/alea/src/experiment_test.cpp)
alea_compile_together(alea-api-tests "^include")
target_link_libraries(alea-api-tests PRIVATE alea::alea Catch2::Catch2WithMain)
target_include_directories(alea-api-tests PRIVATE ${PROJECT_SOURCE_DIR})
add_executable(alea-example examples/shut-the-box/main.cpp)
target_link_libraries(alea-example PRIVATE alea::alea)
foreach(target alea-api-tests alea-example)
  alea_compile_options(${target})
  alea_optimise_lightly(${target})
  add_test(NAME ${target} COMMAND ${target})
endforeach()

# libFuzzer's targets are linked only by the `fuzz` preset, but compiled and linted by all.
foreach(reader config board result checkpoint notation)
  if(CMAKE_CXX_FLAGS MATCHES fuzzer-no-link)
    add_executable(fuzz-${reader} testing/fuzz/main.cpp testing/readers.cpp)
    target_link_options(fuzz-${reader} PRIVATE -fsanitize=fuzzer)
  elseif(reader STREQUAL config)
    add_library(fuzz-${reader} OBJECT testing/fuzz/main.cpp)
  else()
    break()
  endif()
  target_compile_definitions(fuzz-${reader} PRIVATE ALEA_READER=read_${reader})
  target_link_libraries(fuzz-${reader} PRIVATE alea_cli)
  alea_compile_options(fuzz-${reader})
endforeach()

add_test(NAME quick COMMAND alea-tests "~[heavy]~[process]~[mpi]")
add_test(NAME heavy COMMAND alea-tests "[heavy]")
add_test(NAME processes COMMAND alea-tests "[process]")
set_tests_properties(heavy processes PROPERTIES LABELS heavy)
if(TARGET alea-mpi)
  add_executable(alea-mpi-echo testing/mpi/main.cpp)
  target_link_libraries(alea-mpi-echo PRIVATE alea_cli MPI::MPI_CXX)
  alea_compile_options(alea-mpi-echo)
  add_dependencies(alea-tests alea-mpi-echo)
  add_test(NAME cluster COMMAND alea-tests "[mpi]")
  set_tests_properties(cluster PROPERTIES LABELS heavy ENVIRONMENT MPIEXEC=${MPIEXEC_EXECUTABLE})
endif()

if(TARGET alea_python)
  add_test(NAME python COMMAND ${Python_EXECUTABLE} -B -m pytest -q -p no:cacheprovider
                               ${PROJECT_SOURCE_DIR}/python/tests)
  set_tests_properties(python PROPERTIES LABELS heavy
    ENVIRONMENT "ALEA=$<TARGET_FILE:alea>;PYTHONPATH=${PROJECT_BINARY_DIR}/python")
endif()

# The pages and the manual need a browser, pandas and R, so they are tested where those are found.
find_program(ALEA_PYTHON python3 PATHS /usr/bin NO_DEFAULT_PATH)
function(alea_python_test name file modules program)
  find_program(found ${program} NO_CACHE)
  execute_process(COMMAND ${ALEA_PYTHON} -c "import ${modules}" RESULT_VARIABLE lacking ERROR_QUIET)
  if(NOT found OR NOT lacking EQUAL 0)
    message(STATUS "The ${name} are not tested: that needs ${program}, and ${modules} for Python")
    return()
  endif()
  add_test(NAME ${name} COMMAND ${ALEA_PYTHON} -B ${PROJECT_SOURCE_DIR}/${file})
  set_tests_properties(${name} PROPERTIES LABELS heavy
    ENVIRONMENT "ALEA=$<TARGET_FILE:alea>;PYTHONPATH=${PROJECT_SOURCE_DIR}/testing:${PROJECT_BINARY_DIR}/python")
endfunction()
alea_python_test(editors testing/editors_test.py jsonschema python3)
alea_python_test(pages report/page/page_test.py selenium chromedriver)
if(TARGET alea-mpi AND TARGET alea_python)
  alea_python_test(docs testing/docs_test.py pandas Rscript)
endif()

find_package(Catch2 REQUIRED)
find_package(rapidcheck REQUIRED)
enable_testing()

# Tests sit beside their code, and may see every layer.
set(test_patterns model sim exact validate app)
list(TRANSFORM test_patterns REPLACE ".+" "${PROJECT_SOURCE_DIR}/\\0/*_test.cpp")
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS ${test_patterns} ${PROJECT_SOURCE_DIR}/testing/*.cpp)

add_executable(alea-tests ${test_sources})
target_link_libraries(alea-tests PRIVATE alea_app Catch2::Catch2WithMain rapidcheck
                                         nlohmann_json::nlohmann_json PkgConfig::hwy)
target_compile_definitions(alea-tests PRIVATE ALEA_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
alea_compile_options(alea-tests)
alea_compile_together(alea-tests)
alea_expose_headers(alea-tests testing)
# The time goes in the libraries, so optimising the tests hard would only slow the build.
alea_optimise_lightly(alea-tests)

add_test(NAME quick COMMAND alea-tests "~[heavy]")
add_test(NAME heavy COMMAND alea-tests "[heavy]")
set_tests_properties(heavy PROPERTIES LABELS heavy)

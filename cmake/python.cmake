# The Python package. It is left in build/python, or with scikit-build-core goes into a wheel.

# The system's Python is the one that scripts/setup gives headers, pandas and pytest.
if(NOT SKBUILD AND NOT DEFINED Python_ROOT_DIR AND NOT DEFINED ENV{VIRTUAL_ENV}
   AND NOT DEFINED ENV{CONDA_PREFIX})
  set(Python_ROOT_DIR /usr)
endif()
find_package(Python 3.11 QUIET COMPONENTS Interpreter Development.Module)
if(Python_FOUND)
  find_package(pybind11 2.10 QUIET CONFIG)
endif()
if(NOT pybind11_FOUND)
  if(SKBUILD)
    message(FATAL_ERROR "The wheel needs Python's headers and pybind11")
  endif()
  message(STATUS "The Python package is not built: that needs Python's headers and pybind11")
  return()
endif()

set(package ${PROJECT_BINARY_DIR}/python/alea)
alea_sources(python_sources python/src)
Python_add_library(alea_python MODULE WITH_SOABI ${python_sources})
target_link_libraries(alea_python PRIVATE alea_cli pybind11::headers)
target_compile_definitions(alea_python PRIVATE ALEA_VERSION="${PROJECT_VERSION}")
set_target_properties(alea_python PROPERTIES OUTPUT_NAME _engine LIBRARY_OUTPUT_DIRECTORY ${package})
alea_compile_options(alea_python)
alea_optimise_lightly(alea_python)
alea_compile_together(alea_python "^python")

file(GLOB modules CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/python/alea/*.py*
                                    ${PROJECT_SOURCE_DIR}/python/alea/py.typed)
add_custom_target(alea-python-modules COMMAND ${CMAKE_COMMAND} -E copy_if_different ${modules} ${package})
add_dependencies(alea_python alea-python-modules)
file(MAKE_DIRECTORY ${package})

if(SKBUILD)
  install(TARGETS alea_python DESTINATION alea)
  install(TARGETS alea DESTINATION ${SKBUILD_SCRIPTS_DIR})
endif()

# A project of its own, which can be copied anywhere. It uses an installed alea, or with
# -DALEA_GIT_URL=... fetches and builds one.
cmake_minimum_required(VERSION 3.25)
project(shut_the_box LANGUAGES CXX)

set(ALEA_GIT_URL "" CACHE STRING "Where to clone alea from")
set(ALEA_GIT_TAG main CACHE STRING "The branch, tag or commit to use")

if(ALEA_GIT_URL)
  include(FetchContent)
  FetchContent_Declare(alea GIT_REPOSITORY ${ALEA_GIT_URL} GIT_TAG ${ALEA_GIT_TAG})
  FetchContent_MakeAvailable(alea)
else()
  find_package(alea 0.1 REQUIRED)
endif()

add_executable(shut-the-box main.cpp)
target_link_libraries(shut-the-box PRIVATE alea::alea)

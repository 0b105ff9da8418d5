# Everything comes from the system: nothing is downloaded. scripts/setup names the packages.

find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)
find_package(Iconv REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pegtl REQUIRED)
find_package(TBB REQUIRED)
find_package(Threads REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(Boost REQUIRED CONFIG)

find_package(PkgConfig REQUIRED)
pkg_check_modules(clp REQUIRED clp) # for its headers; exact/sequence_lp.cpp loads the library
pkg_check_modules(gmpxx REQUIRED IMPORTED_TARGET gmpxx)
pkg_check_modules(hwy REQUIRED IMPORTED_TARGET libhwy>=1.0.3)
pkg_check_modules(utf8proc REQUIRED IMPORTED_TARGET libutf8proc)
pkg_check_modules(nlopt REQUIRED IMPORTED_TARGET nlopt>=2.6)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET libxxhash>=0.8)
# Built as C++, Lua raises its errors as exceptions, which run destructors.
pkg_search_module(lua REQUIRED IMPORTED_TARGET lua5.4-c++ lua++5.4 lua++)

# PCG ships no CMake or pkg-config file.
find_path(PCG_INCLUDE_DIR pcg_random.hpp REQUIRED)
add_library(alea_pcg INTERFACE)
target_include_directories(alea_pcg SYSTEM INTERFACE ${PCG_INCLUDE_DIR})

# Chart.js 3 is compiled into the program, which puts it in every page that has a chart.
find_file(ALEA_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED)

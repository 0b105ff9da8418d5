# A toolchain file: AddressSanitizer and UndefinedBehaviorSanitizer, with Clang, which builds them
# sooner than GCC does.
set(CMAKE_CXX_COMPILER clang++-22)
set(CMAKE_BUILD_TYPE Sanitize CACHE STRING "The build type")
# The checks of null and of object sizes are slow to compile, and AddressSanitizer covers the same
# reads and writes.
set(CMAKE_CXX_FLAGS_INIT "-O1 -g1 -D_GLIBCXX_ASSERTIONS -fsanitize=address,undefined \
-fno-sanitize=null,object-size -fno-sanitize-recover=all")

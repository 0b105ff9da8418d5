#include <cstdlib>

#define CATCH_CONFIG_RUNNER
#include "alea/testing/catch.hpp"

int main(int argc, char** argv) {
  // Property tests try the same cases on every run, unless RC_PARAMS asks for others.
  setenv("RC_PARAMS", "seed=1 max_success=200", 0);
  return Catch::Session().run(argc, argv);
}

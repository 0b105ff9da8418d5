// A JSON result as the report that it was written from. Nothing is played or solved again.
#pragma once

#include "alea/app/report.hpp"
#include "alea/app/store/stored_result.hpp"

namespace alea::app {

// It must have been read with its figures.
Report stored_report(const StoredResult& stored);

}  // namespace alea::app

#include "alea/app/render/render.hpp"

namespace alea::app {

std::string render(const Report& report, Format format, bool all_rows) {
  if (report.text) return *report.text;
  if (format == Format::json) return render_json(report);
  return format == Format::csv ? render_csv(report) : render_table(report, all_rows);
}

}  // namespace alea::app

#include "alea/app/render/render.hpp"

#include "alea/app/page/page.hpp"

namespace alea::app {

std::string render_table(const Report& report, bool all_rows) {
  std::vector<Blocks> parts = {blocks_of(report, all_rows)};
  for (const Report& other : report.others) parts.push_back(blocks_of(other, all_rows));
  return plain_text(spaced(parts));
}

std::string render(const Report& report, Format format, bool all_rows) {
  if (format == Format::html) return render_page(report, all_rows);
  if (report.text) return *report.text;
  if (format == Format::json) return render_json(report);
  return format == Format::csv ? render_csv(report) : render_table(report, all_rows);
}

}  // namespace alea::app
#include "alea/app/page/page.hpp"

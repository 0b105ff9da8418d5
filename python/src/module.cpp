// alea._engine. The package around it is what users see.
#include <fmt/format.h>
#include <pybind11/numpy.h>
#include <pybind11/stl.h>

#include "cli/commands.hpp"
#include "cli/program.hpp"
#include "io/output_file.hpp"
#include "python/src/call.hpp"
#include "python/src/values.hpp"
#include "script/foreign.hpp"

namespace alea::python {
namespace {

namespace py = pybind11;

void raise_as_error(const std::string& message) {
  PyErr_SetObject(py::module_::import("alea._error").attr("Error").ptr(), to_python(message).ptr());
}

void translate(std::exception_ptr thrown) {  // NOLINT(performance-unnecessary-value-param)
  try {
    std::rethrow_exception(thrown);
  } catch (const InputError& error) {
    raise_as_error(error_text(to_string(error.place()), error.what()));
  } catch (const py::error_already_set&) {
    throw;
  } catch (const py::builtin_exception&) {
    throw;
  } catch (const std::bad_alloc&) {
    throw;
  } catch (const std::exception& error) {
    raise_as_error(error_text("", error.what()));
  }
}

// The arrays take over the columns' memory.
py::object columns_of(std::optional<GameTable> table) {
  if (!table) return py::none();
  py::list columns;
  for (GameTable::Column& column : table->columns) {
    auto* const numbers = new std::vector<double>(std::move(column.numbers));
    const py::capsule owner(numbers,
                            [](void* own) { delete static_cast<std::vector<double>*>(own); });
    py::list labels;
    for (const std::string& label : column.labels) labels.append(to_python(label));
    columns.append(py::make_tuple(
        to_python(column.name),
        py::array_t<double>(static_cast<py::ssize_t>(table->games), numbers->data(), owner),
        labels));
  }
  return py::make_tuple(table->seed, columns);
}

std::string script_for(const std::vector<std::tuple<std::string, int, int>>& given,
                       const Names& fields) {
  std::vector<lua::ForeignFunction> functions;
  functions.reserve(given.size());
  for (const auto& [name, number, arguments] : given)
    functions.push_back({name, number, arguments});
  return lua::foreign_script(functions, fields);
}

void write_file(py::handle path, py::handle text) {
  OutputFile file(text_from(path), "save()");
  file.write(text_from(text));
  file.commit();
}

}  // namespace

// NOLINTNEXTLINE(misc-*): the macro's own
PYBIND11_MODULE(_engine, module) {
  py::register_local_exception_translator(translate);
  module.attr("VERSION") = ALEA_VERSION;
  module.def("flags_of", [](const std::string& command) { return command_named(command).flags; });
  module.def("script_for", script_for);
  module.def("write_file", write_file);
  module.def("same_name",
             [](py::handle a, py::handle b) { return same_name(text_from(a), text_from(b)); });
  module.def("unknown_name", [](const std::string& what, py::handle name, const Names& known) {
    return to_python(unknown_name(what, text_from(name), known));
  });

  py::class_<Result>(module, "Found")
      .def("table",
           [](const Result& result, bool all_rows) {
             return to_python(render(result, Format::table, all_rows));
           })
      .def("json", [](const Result& result) { return to_python(render(result, Format::json)); })
      .def("csv", [](const Result& result) { return to_python(render(result, Format::csv)); });

  py::class_<Call>(module, "Call")
      .def(py::init<const py::list&, const py::list&, py::handle, const py::list&>())
      .def("script_functions", &Call::script_functions)
      .def("set_changes", &Call::set_changes)
      .def("set_strategies", &Call::set_strategies)
      .def("run", &Call::run)
      .def("each",
           [](Call& call, bool shows_progress) { return columns_of(call.each(shows_progress)); })
      .def("page", [](Call& call, const Result& result) { return to_python(call.page(result)); })
      .def("stop", &Call::stop)
      .def("take_output", [](Call& call) { return to_python(call.take_output()); });
}

}  // namespace alea::python

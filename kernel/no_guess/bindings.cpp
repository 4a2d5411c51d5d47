#include <nanobind/nanobind.h>

namespace demine {

void bind_no_guess(nanobind::module_&) {}

}  // namespace demine

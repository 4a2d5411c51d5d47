// The module demine._kernel: checks arguments, and turns results into Python values.
#include <nanobind/nanobind.h>
#include <nanobind/stl/optional.h>

#include <algorithm>
#include <memory>
#include <optional>

#include "analyser.hpp"
#include "arguments.hpp"
#include "interrupt.hpp"

namespace nb = nanobind;

namespace demine {

void bind_no_guess(nb::module_& module);
void bind_bot(nb::module_& module);

namespace {

nb::object checked(PyObject* made) {
    if (!made) throw nb::python_error();
    return nb::steal(made);
}

nb::object probability_rows(const Board& board, const Analyser& analyser) {
    // Most cells share one of these, which saves making a float for each.
    const double interior = analyser.interior_probability();
    const nb::float_ zero(0.0), one(1.0), in_interior(interior);
    PyObject* const shared[] = {Py_None, zero.ptr(), one.ptr(), in_interior.ptr()};

    const Verdict* verdict = analyser.verdicts().data();
    const double* probability = analyser.probabilities().data();
    nb::object rows = checked(PyTuple_New(board.rows));
    for (int row = 0; row < board.rows; ++row) {
        nb::object line = checked(PyTuple_New(board.cols));
        for (int col = 0; col < board.cols; ++col, ++verdict, ++probability) {
            const bool is_own = (*verdict == Verdict::Unsure) & (*probability != interior);
            nb::object value = is_own ? checked(PyFloat_FromDouble(*probability))
                                      : nb::borrow(shared[int(*verdict)]);
            PyTuple_SET_ITEM(line.ptr(), col, value.release().ptr());
        }
        PyTuple_SET_ITEM(rows.ptr(), row, line.release().ptr());
    }
    return rows;
}

nb::object cells_with(Verdict wanted, const Board& board, const std::vector<Verdict>& verdicts) {
    const auto begin = verdicts.begin(), end = verdicts.end();
    nb::object cells = checked(PyTuple_New(std::count(begin, end, wanted)));
    int count = 0;
    for (auto at = std::find(begin, end, wanted); at != end; at = std::find(at + 1, end, wanted)) {
        const int index = int(at - begin);
        nb::object cell = nb::make_tuple(index / board.cols, index % board.cols);
        PyTuple_SET_ITEM(cells.ptr(), count++, cell.release().ptr());
    }
    return cells;
}

nb::tuple solve(int rows, int cols, nb::bytes faces, std::optional<int> mines, double odds,
                int64_t steps) {
    require_board(rows, cols);
    require(faces.size() == size_t(rows) * cols, "the faces do not fill a board of that size");
    require(mines.value_or(0) >= 0 && mines.value_or(0) <= kMaxSide * kMaxSide,
            "the mine total is out of range");
    require(odds > 1e-30 && odds < 1e30, "the odds are out of range");
    const Board board{rows, cols, reinterpret_cast<const uint8_t*>(faces.c_str()),
                      mines.value_or(kAnyTotal), odds};

    // Taken out while in use: a signal handler or a finalizer may call in on this same thread.
    thread_local std::unique_ptr<Analyser> spare;
    std::unique_ptr<Analyser> analyser = spare ? std::move(spare) : std::make_unique<Analyser>();
    Budget budget(steps, check_signals);
    Outcome outcome;
    {
        nb::gil_scoped_release released;
        outcome = analyser->analyse(board, budget);
    }

    nb::object probabilities = nb::tuple(), safe = probabilities, mined = probabilities;
    int culprit = 0, fewest = 0, most = 0;
    if (outcome == Outcome::Solved) {
        probabilities = probability_rows(board, *analyser);
        safe = cells_with(Verdict::Safe, board, analyser->verdicts());
        mined = cells_with(Verdict::Mine, board, analyser->verdicts());
    } else if (outcome == Outcome::NumbersConflict) {
        culprit = analyser->culprit();
    } else if (outcome == Outcome::TotalConflicts) {
        fewest = analyser->fewest_mines();
        most = analyser->most_mines();
    }
    analyser->shrink();
    spare = std::move(analyser);
    return nb::make_tuple(int(outcome), probabilities, safe, mined, budget.spent(), culprit, fewest,
                          most);
}

}  // namespace
}  // namespace demine

NB_MODULE(_kernel, module) {
    using namespace nb::literals;
    module.def("solve", demine::solve, "rows"_a, "cols"_a, "faces"_a, "mines"_a.none(), "odds"_a,
               "steps"_a);
    demine::bind_no_guess(module);
    demine::bind_bot(module);
}
